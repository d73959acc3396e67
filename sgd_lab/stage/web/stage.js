// Lays out a scene from Python. Nothing here knows what the numbers mean.
import { Chart } from "./chart.js";
import { element, setText, syncViews } from "./dom.js";
import { Room } from "./room.js";
import { Slider } from "./slider.js";
import { Timeline } from "./timeline.js";
import { Verdict } from "./verdict.js";

/** Plotly's base64 arrays as typed arrays; a two-dimensional one becomes a list of rows. */
function revive(_, value) {
  if (typeof value?.bdata !== "string") return value;
  const text = atob(value.bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const flat = new (value.dtype === "f4" ? Float32Array : Float64Array)(bytes.buffer);
  if (!value.shape) return flat;
  const [rows, width] = value.shape.split(",").map(Number);
  return Array.from({ length: rows }, (_, row) => flat.subarray(row * width, (row + 1) * width));
}

const ON_THE_BOARD = 3; // any more charts go under the verdict
const NO_SERVER = { offline: true, unanswered: {}, setValues() {}, addClick() {}, close() {} };

export class Stage {
  sliders = new Map();
  charts = new Map();

  constructor(parent, Plotly, connection = NO_SERVER) {
    Object.assign(this, { Plotly, connection });
    this.timeline = new Timeline(connection, () => this.showFrame());
    this.notices = element("p", { className: "notices", role: "alert" });
    this.sliderRow = element("div", { className: "sliders" });
    this.chartRow = element("div", { className: "charts" });
    this.lowerRow = element("div", { className: "lower" });
    const board = element("div", { className: "board" }, this.chartRow);
    this.verdict = new Verdict(connection);
    this.copyButton = element(
      "button",
      { type: "button", className: "copy", onclick: () => this.copyLink() },
      "Copy link",
    );
    const footer = element("div", { className: "footer" }, this.timeline.node, this.copyButton, this.verdict.node);
    const parts = [this.notices, this.sliderRow, board, footer, this.lowerRow];
    this.node = element("div", { className: "sgd-stage" }, ...parts);
    parent.append(this.node);
    this.room = new Room(board, () => {
      this.room.measure();
      this.draw(); // the type may have grown with the window
    });
  }

  font() {
    const { color, fontFamily, fontSize } = getComputedStyle(this.node);
    return { color, family: fontFamily, size: 0.82 * Number.parseFloat(fontSize) };
  }

  /** Where the clipboard is refused, as it is on a plain-HTTP network, the link is shown instead. */
  async copyLink() {
    const { address, page, link } = this.connection;
    const url = address.url({ page, link: this.timeline.spec ? { ...link, at: this.timeline.position } : link });
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      return prompt("Copy this link", url);
    }
    setText(this.copyButton, "Copied");
    setTimeout(() => setText(this.copyButton, "Copy link"), 1500);
  }

  /** An answer with no digest has no charts yet, and dims the old ones. One with the same digest keeps them. */
  show({ scene: sceneJson, charts, digest, notices = [], waiting = [] }) {
    const scene = JSON.parse(sceneJson, revive);
    setText(this.notices, notices.join(" "));
    const makeSlider = ({ key }) => new Slider(this.sliderRow, key, this.connection);
    syncViews(this.sliders, scene.sliders, (slider) => slider.key, makeSlider).forEach((view, i) => {
      view.show(scene.sliders[i], scene.live);
    });
    this.verdict.show(scene.verdict, waiting);
    this.copyButton.hidden =
      this.connection.offline || scene.timeline?.hidden || scene.timeline?.loop || scene.sliders.length === 0;
    this.node.classList.toggle("stale", !digest);
    if (!digest) return;
    this.timeline.show(scene.timeline);
    if (charts) Object.assign(this, { specs: JSON.parse(charts, revive), view: scene.view, fontDrawn: null });
    this.draw();
  }

  /** Only what has changed: the charts, the theme or the frame. */
  draw() {
    const [{ frame }, font] = [this.timeline, this.font()];
    if (this.specs && JSON.stringify(font) !== this.fontDrawn) {
      const isOpening = this.charts.size === 0; // Plotly is then slow, so the first chart does not wait for the others
      this.fontDrawn = JSON.stringify(font);
      if (isOpening) this.room.measure();
      const makeChart = (spec) => {
        const place = this.specs.indexOf(spec);
        const row = place < ON_THE_BOARD ? this.chartRow : this.lowerRow;
        return new Chart(row, spec.id, this, isOpening && place > 0, () => this.enlarge(spec.id));
      };
      syncViews(this.charts, this.specs, (chart) => chart.id, makeChart).forEach((view, i) => {
        view.show(this.specs[i], frame, font, this.view);
      });
      this.node.dispatchEvent(new CustomEvent("stage-drawn", { bubbles: true }));
    }
    this.showFrame();
  }

  showFrame() {
    const { frame, spec } = this.timeline;
    this.node.classList.toggle("at-rest", !spec || frame === this.timeline.last);
    for (const chart of this.charts.values()) chart.showFrame(frame);
  }

  /** It moves at once, as a page with no server needs. The link then keeps it there. */
  enlarge(id) {
    this.specs.sort((a, b) => (b.id === id) - (a.id === id));
    this.fontDrawn = null;
    this.draw();
    this.charts.get(id).node.focus();
    this.connection.setValues({ main: id });
  }

  remove() {
    this.connection.close();
    this.room.close();
    this.timeline.remove();
    for (const chart of this.charts.values()) chart.remove();
    this.node.remove();
  }
}
