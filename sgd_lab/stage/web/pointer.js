// Reports clicks and dragged points on a chart, in its axes' units. Arrow keys and Enter do the same.
import { element } from "./dom.js";

const CLICK_PIXELS = 5;
const DOUBLE_CLICK_MS = 500; // it counts as one click
const REACH_PIXELS = 14;
const KEY_PIXELS = 10;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Pointer {
  offset = [0, 0];

  constructor(area, plot, report) {
    Object.assign(this, { area, plot, report });
    this.crosshair = element("div", { className: "crosshair" });
    area.append(this.crosshair);
    area.addEventListener("pointerdown", (event) => this.press(event), true);
    area.onkeydown = (event) => this.onKey(event);
  }

  setMode(mode) {
    if (this.area.dataset.pointer === (mode ?? "")) return;
    this.area.dataset.pointer = mode ?? "";
    if (!mode) return this.area.removeAttribute("tabindex");
    const ariaLabel = "Arrow keys move a crosshair over the chart, and Enter clicks there";
    Object.assign(this.area, { tabIndex: 0, role: "application", ariaLabel });
  }

  /** Where a screen position lies on the axes, and the id of an editable point that is near it. */
  locate(left, top) {
    const [whole, { l, r, t, b }] = [this.area.getBoundingClientRect(), this.plot.layout.margin];
    const box = new DOMRect(whole.left + l, whole.top + t, whole.width - l - r, whole.height - t - b);
    const [[x0, x1], [y0, y1]] = [this.plot.layout.xaxis.range, this.plot.layout.yaxis.range];
    const [xUnit, yUnit] = [(x1 - x0) / box.width, (y1 - y0) / box.height];
    const inside = left >= box.left && left <= box.right && top >= box.top && top <= box.bottom;
    const place = {
      x: x0 + (left - box.left) * xUnit,
      y: y0 + (box.bottom - top) * yUnit,
      inside,
      point: null,
    };
    let nearest = REACH_PIXELS;
    for (const trace of this.plot.data) {
      trace.ids?.forEach((id, i) => {
        const distance = Math.hypot((trace.x[i] - place.x) / xUnit, (trace.y[i] - place.y) / yUnit);
        if (distance < nearest) [nearest, place.point] = [distance, id];
      });
    }
    return place;
  }

  press(down) {
    if (!this.area.dataset.pointer || down.button !== 0) return;
    const start = this.locate(down.clientX, down.clientY);
    if (!start.inside) return;
    const gesture = new AbortController();
    const listen = (type, handler) => addEventListener(type, handler, { signal: gesture.signal, capture: true });
    let dragged = false;
    listen("pointermove", ({ clientX, clientY }) => {
      dragged ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > CLICK_PIXELS;
      const here = this.locate(clientX, clientY);
      if (dragged && start.point !== null && here.inside)
        this.report({ ...here, point: start.point, drag: down.timeStamp });
    });
    listen("pointerup", () => {
      gesture.abort();
      const { timeStamp, clientX, clientY } = this.lastClick ?? {};
      const isNearTheLast = Math.hypot(clientX - down.clientX, clientY - down.clientY) <= CLICK_PIXELS;
      if (dragged || (isNearTheLast && down.timeStamp - timeStamp < DOUBLE_CLICK_MS)) return;
      this.lastClick = down;
      this.report(start);
    });
    listen("pointercancel", () => gesture.abort());
  }

  onKey(event) {
    if (!this.area.matches(":focus-visible") || !(event.key in ARROWS || event.key === "Enter")) return;
    event.preventDefault();
    const { left, top, width, height } = this.area.getBoundingClientRect();
    const here = () => this.locate(left + width / 2 + this.offset[0], top + height / 2 + this.offset[1]);
    if (event.key === "Enter") return this.report(here());
    const [from, before] = [here(), this.offset];
    this.offset = before.map((pixels, axis) => pixels + KEY_PIXELS * ARROWS[event.key][axis]);
    if (!here().inside) this.offset = before;
    this.crosshair.style.translate = `${this.offset[0]}px ${this.offset[1]}px`;
    if (event.shiftKey && from.point !== null) this.report({ ...here(), point: from.point, drag: event.timeStamp });
  }
}
