// One playback position for all the charts. Playing needs nothing from the server.
import { element, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SECONDS_FOR_A_RUN = 6;
const SLOWEST_FRAMES_A_SECOND = 2;
const FOLLOW_EVERY_MS = 400; // nobody reads arithmetic faster, and typesetting it costs frames
const ICONS = {
  "Go to the start": "M3 3h2v10H3zM13 3v10L6 8z",
  "Step back": "M11 2.5 5.5 8l5.5 5.5-1.4 1.4L2.7 8l6.9-6.9z",
  Play: "M4 2v12l10-6z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  "Step forward": "M5 2.5 10.5 8 5 13.5l1.4 1.4L13.3 8 6.4 1.1z",
};

function setIcon(button, name) {
  button.ariaLabel = button.title = name;
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  return button;
}

export class Timeline {
  frame = 0;

  constructor(connection, onFrame) {
    Object.assign(this, { connection, onFrame });
    const button = (name, onclick) => setIcon(element("button", { type: "button", onclick }), name);
    this.playButton = button("Play", () => this.toggle());
    this.range = element("input", { type: "range", min: 0, step: 1, ariaLabel: "Timeline" });
    this.range.oninput = () => this.seek(Number(this.range.value));
    this.box = element("input", { type: "text", inputMode: "numeric", ariaLabel: "Go to iteration" });
    this.box.onfocus = () => this.playing && this.toggle();
    this.box.oninput = () => {
      this.typing = true;
    };
    this.box.onchange = () => {
      this.typing = false;
      if (connection.offline) this.seek(this.frameAt(Number(this.box.value)));
      else connection.setValues({ at: this.box.value });
    };
    this.total = element("span");
    const speeds = SPEEDS.map((speed) => element("option", { value: speed, selected: speed === 1 }, `${speed}×`));
    this.speed = element("select", { ariaLabel: "Playback speed" }, ...speeds);
    this.node = element(
      "div",
      { className: "timeline", role: "group", ariaLabel: "Playback", hidden: true },
      button("Go to the start", () => this.seek(0)),
      button("Step back", () => this.step(-1)),
      this.playButton,
      button("Step forward", () => this.step(1)),
      this.range,
      element("span", { className: "position" }, "iteration", this.box, this.total),
      this.speed,
    );
    this.onKey = this.onKey.bind(this);
    this.onPress = ({ target }) => {
      this.clicked = target.closest("button, a, summary");
    };
    document.addEventListener("keydown", this.onKey, true);
    document.addEventListener("pointerdown", this.onPress, true);
  }

  get last() {
    return this.spec.iterations.length - 1;
  }

  /** As a link spells it. */
  get position() {
    return this.iteration === this.spec.iterations[this.last] ? "end" : String(this.iteration);
  }

  show(spec) {
    const isFirst = !this.spec;
    this.spec = spec;
    this.node.hidden = !spec || spec.hidden;
    if (!spec) {
      this.frame = 0;
      return;
    }
    this.range.max = this.last;
    setText(this.total, `of ${spec.iterations[this.last].toLocaleString("en")}`);
    if ("at" in this.connection.unanswered) this.setFrame(this.frameAt(this.iteration), this.iteration);
    else this.setFrame(this.frameAt(this.playing ? this.iteration : (spec.at ?? Infinity)));
    if (isFirst && spec.loop && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.toggle();
  }

  frameAt(wanted) {
    const frame = this.spec.iterations.findIndex((iteration) => iteration >= wanted);
    return frame < 0 ? this.last : frame;
  }

  /** The iteration may be one whose frame is still on its way. */
  setFrame(frame, iteration) {
    this.frame = this.range.value = Math.max(0, Math.min(frame, this.last));
    this.iteration = Math.min(iteration ?? this.spec.iterations[this.frame], this.spec.iterations[this.last]);
    if (!this.typing) this.box.value = this.iteration;
    this.range.ariaValueText = `iteration ${this.iteration}`;
  }

  /** One iteration, though a long run's frames are further apart. With no server to ask, one frame. */
  step(by) {
    const wanted = Math.max(this.iteration + by, 0);
    if (this.connection.offline) this.seek(this.frame + by);
    else this.seek(this.spec.iterations.includes(wanted) ? this.frameAt(wanted) : this.frame, wanted);
  }

  seek(frame, iteration) {
    this.playing = false;
    cancelAnimationFrame(this.animation);
    setIcon(this.playButton, "Play");
    this.setFrame(frame, iteration);
    this.onFrame(this.frame);
    this.report();
  }

  report() {
    this.connection.setValues({ at: this.position });
  }

  toggle() {
    if (this.playing) return this.seek(this.frame);
    this.playing = true;
    setIcon(this.playButton, "Pause");
    let position = this.frame === this.last ? 0 : this.frame;
    let before = performance.now();
    let reported = { frame: this.frame, time: 0 };
    const tick = (now) => {
      if (!this.spec) return;
      const pace = Math.max(this.last / SECONDS_FOR_A_RUN, SLOWEST_FRAMES_A_SECOND) * this.speed.value;
      position += (pace * Math.max(0, Math.min(now - before, 100))) / 1000;
      before = now;
      if (position >= this.last && !this.spec.loop) return this.seek(this.last);
      if (position > this.last + pace) position = 0; // rest on the result for a second
      this.setFrame(Math.floor(position));
      this.onFrame(this.frame);
      if (this.spec.follow && this.frame !== reported.frame && now > reported.time + FOLLOW_EVERY_MS) {
        reported = { frame: this.frame, time: now };
        this.report();
      }
      this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
  }

  onKey(event) {
    if (!this.spec || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const typing = "input:not([type=range]), textarea, select, [role=tab], [role=grid], [role=option], [role=radio]";
    if (event.key === "Tab") this.clicked = null;
    const takesSpaces = event.target.matches("textarea, input[type=text]:not(.sgd-stage *, [role=combobox])");
    const isOwned = event.key === " " && this.spec.owns_space && !takesSpaces;
    if (event.target.closest(typing) && !isOwned) return;
    // A button that was only clicked does not keep the space bar from playing.
    const pressable = event.target.closest("button, a, summary");
    if (event.key === " " && (isOwned || !pressable || pressable === this.clicked)) this.toggle();
    else if (event.target.closest("input, [role=slider], [role=application]:focus-visible"))
      return; // a focused slider keeps its arrows
    else if (event.key === "ArrowRight") this.step(1);
    else if (event.key === "ArrowLeft") this.step(-1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  remove() {
    cancelAnimationFrame(this.animation);
    document.removeEventListener("keydown", this.onKey, true);
    document.removeEventListener("pointerdown", this.onPress, true);
  }
}
