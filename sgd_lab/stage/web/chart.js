// One Plotly chart: draws a figure, swaps in frame data, and remembers its zoom.
import { element, setText } from "./dom.js";
import { legendItems } from "./legend.js";
import { restoreDefaults, shortenArraySearch, skipDefaults } from "./plotly-internals.js";
import { Pointer } from "./pointer.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
  plotGlPixelRatio: devicePixelRatio,
};
const USUAL_TYPE = 12.3; // pixels, which Python's margins leave room for
const AT_ONCE = { transition: { duration: 0 }, frame: { duration: 0, redraw: false }, mode: "immediate" };

const moves = (trace) => trace.frames || trace.revealed;
const styleOf = ({ x, y, frames, meta, ...style }) => (style.type === "scatter" ? style : { x, y, ...style });
const isSame = (a, b) => a.length === b.length && a.every((value, i) => Object.is(value, b[i]));

/** The part of a trace that changes with the frame. A shorter trace holds its last frame. */
function atFrame(trace, frame) {
  const soFar = (axis) => [axis, trace[axis].subarray(0, (frame + 1) * trace.revealed)];
  if (trace.revealed) return Object.fromEntries((trace.z ? ["x", "y", "z"] : ["x", "y"]).map(soFar));
  const pick = ([key, rows]) => [key, rows[Math.min(frame, rows.length - 1)]];
  return Object.fromEntries(Object.entries(trace.frames ?? {}).map(pick));
}

function looksTheSame(trace, frame, other, otherFrame) {
  const [a, b] = [
    { ...trace, ...atFrame(trace, frame) },
    { ...other, ...atFrame(other, otherFrame) },
  ];
  return isSame(a.x, b.x) && isSame(a.y, b.y);
}

export class Chart {
  zoom = {};
  due = new Set();

  /** A chart that `yields` lets the screen be painted before it is first drawn. */
  constructor(parent, id, { Plotly, connection }, yields, enlarge) {
    Object.assign(this, { id, Plotly, yields });
    const button = (text, onclick) => element("button", { type: "button", onclick }, text);
    this.title = element("span");
    this.resetButton = button("Reset zoom", () => {
      this.zoom = {};
      this.draw();
    });
    const pictures = ["png", "svg"].map((format) => button(format.toUpperCase(), () => this.download(format)));
    this.plot = element("div", { className: "plot", role: "img" });
    this.legend = element("ul", { className: "legend" });
    this.enlargeButton = Object.assign(button("⤢", enlarge), { className: "enlarge", title: "Enlarge" });
    const tools = element("div", { className: "tools" }, ...pictures, this.resetButton, this.enlargeButton);
    const area = element("div", { className: "area" }, this.plot);
    this.node = element("figure", { tabIndex: -1 }, element("figcaption", {}, this.title, this.legend), area, tools);
    this.node.dataset.chart = id;
    parent.append(this.node);
    this.pointer = new Pointer(area, this.plot, (click) => connection.addClick({ chart: id, ...click }));
    this.resizing = new ResizeObserver(([{ contentRect }]) => {
      const changed =
        Math.abs(contentRect.width - this.size.width) + Math.abs(contentRect.height - this.size.height) > 2;
      this.size = { width: contentRect.width, height: contentRect.height };
      if (changed && contentRect.width) this.draw();
    });
    this.resizing.observe(area);
  }

  show(spec, frame, font, view) {
    const axes = [view, spec.layout.xaxis?.type, spec.layout.yaxis?.type].join();
    if (axes !== this.axes) this.zoom = {};
    const [old, oldFrame] = [this.spec, this.frame];
    const look = JSON.stringify([axes, font, spec.layout, spec.pointer, spec.traces.map(styleOf)]);
    const onlyDataChanged = look === this.look && !spec.layout.scene;
    Object.assign(this, { spec, frame, font, axes, look });
    setText(this.title, spec.title);
    this.enlargeButton.ariaLabel = `Enlarge: ${spec.title}`;
    this.plot.ariaLabel = `${spec.title}. ${spec.alt}`;
    const names = JSON.stringify([spec.note, spec.traces.map((trace) => trace.meta)]);
    if (!onlyDataChanged || names !== this.names) this.legend.replaceChildren(...legendItems(spec));
    this.names = names;
    // Swapping data in place takes a third of the time of drawing the axes again.
    if (onlyDataChanged) return this.swap((trace, i) => !looksTheSame(trace, frame, old.traces[i], oldFrame));
    this.size ??= { width: this.plot.clientWidth, height: this.plot.clientHeight };
    if (old) this.draw();
    else if (this.yields) requestAnimationFrame(() => setTimeout(() => this.start()));
    else this.start();
  }

  start() {
    if (!this.node.isConnected) return;
    this.isStarted = true;
    this.draw();
    this.plot.on("plotly_relayout", (change) => this.keepZoom(change));
    shortenArraySearch(this.plot);
  }

  figure(font = this.font) {
    const layout = {
      ...structuredClone(this.spec.layout),
      ...this.size,
      font,
      uirevision: this.axes,
    };
    for (const side in layout.margin) layout.margin[side] = Math.round((layout.margin[side] * font.size) / USUAL_TYPE);
    for (const axis of [layout.xaxis, layout.yaxis]) if (axis) axis.title.font = font;
    for (const [axis, range] of Object.entries(this.zoom)) layout[axis].range = [...range];
    // On a touch screen, a drag should scroll the page.
    if (this.spec.pointer === "edit" || matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    const data = this.spec.traces.map((trace) => ({ ...trace, ...atFrame(trace, this.frame) }));
    for (const trace of data) if (trace.text) trace.textfont = font;
    return { data, layout };
  }

  draw() {
    if (!this.isStarted) return;
    const { data, layout } = this.figure();
    if (!layout.scene) layout.uirevision = undefined; // zoom is kept here, as Plotly drops it with new ranges
    this.pointer.setMode(this.spec.pointer);
    this.resetButton.hidden = Object.keys(this.zoom).length === 0;
    restoreDefaults(this.plot);
    this.Plotly.react(this.plot, data, layout, CONFIG);
    // A swap that is still queued holds older data.
    if (this.due.size > 0) {
      this.due.clear();
      this.swap(() => true);
    }
  }

  keepZoom(change) {
    for (const axis of ["xaxis", "yaxis"]) {
      if (!Object.keys(change).some((key) => key.startsWith(`${axis}.range`))) continue;
      this.zoom[axis] = [...this.plot.layout[axis].range];
      this.resetButton.hidden = false;
    }
  }

  showFrame(frame) {
    if (frame === this.frame) return;
    this.frame = frame;
    if (this.spec.layout.scene)
      this.draw(); // three dimensions cannot be animated in place
    else this.swap(moves);
  }

  swap(isDue) {
    if (!this.isStarted) return;
    const { traces } = this.spec;
    for (const [i, trace] of traces.entries()) if (isDue(trace, i)) this.due.add(i);
    if (this.due.size === 0) return;
    const due = [...this.due];
    const data = due.map((i) => ({ x: traces[i].x, y: traces[i].y, ...atFrame(traces[i], this.frame) }));
    skipDefaults(this.plot, due, data);
    // A newer swap can cancel this one, so its traces stay due until one succeeds.
    const swapping = this.Plotly.animate(this.plot, { data, traces: due }, AT_ONCE);
    this.swapping = swapping;
    swapping.then(() => this.swapping === swapping && this.due.clear()).catch(() => {});
  }

  download(format) {
    const { data, layout } = this.figure({ color: "#222", family: "sans-serif", size: 14 });
    const text = element("span", {}, this.spec.title).innerHTML;
    Object.assign(layout, { title: { text }, showlegend: true, paper_bgcolor: "white" });
    layout.margin = { ...layout.margin, t: 50, l: layout.margin.l + 20, b: 60 };
    this.Plotly.downloadImage({ data, layout }, { format, filename: this.id, width: 900, height: 560, scale: 2 });
  }

  remove() {
    this.resizing.disconnect();
    this.Plotly.purge(this.plot);
    this.node.remove();
  }
}
