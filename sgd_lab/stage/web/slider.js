// A slider that reports while it is dragged, with a box for typing a value.
import { element, setText } from "./dom.js";

export class Slider {
  constructor(parent, key, connection) {
    Object.assign(this, { key, connection });
    this.label = element("span", { className: "label" });
    this.name = element("span", { className: "name" });
    this.box = element("input", { type: "text", spellcheck: false, autocomplete: "off" });
    this.range = element("input", { type: "range", min: 0, step: 1 });
    this.marks = element("div", { className: "marks" });
    const heading = element("div", { className: "heading" }, this.label, this.name, this.box);
    this.node = element("div", { className: "slider" }, heading, this.range, this.marks);
    parent.append(this.node);

    const report = () => connection.setValues({ [key]: this.box.value });
    this.range.oninput = () => {
      this.showValue(this.spec.stops[this.range.value]);
      this.unreported = !this.live;
      if (this.live) report();
    };
    this.range.onchange = () => {
      if (this.unreported) report();
      this.unreported = false;
    };
    this.box.oninput = () => {
      this.unreported = true;
    };
    this.box.onchange = this.box.onblur = this.range.onblur = this.range.onchange;
  }

  show(spec, live) {
    if (JSON.stringify(spec.marks) !== JSON.stringify(this.spec?.marks)) {
      const marks = Object.entries(spec.marks).map(([label, place]) => {
        const mark = element("span", {}, label);
        mark.style.setProperty("--place", place);
        return mark;
      });
      this.marks.replaceChildren(...marks);
    }
    Object.assign(this, { spec, live });
    setText(this.label, spec.label);
    this.label.title = this.range.ariaDescription = spec.help;
    this.range.ariaLabel = spec.label;
    this.box.ariaLabel = `Type a value: ${spec.label}`;
    this.range.max = spec.stops.length - 1;
    if (this.key in this.connection.unanswered || this.unreported) return; // the hand is ahead of this answer
    this.range.value = spec.index;
    this.showValue(spec.text);
  }

  showValue(text) {
    const name = this.spec.names[this.range.value] ?? "";
    this.box.value = text;
    setText(this.name, name);
    this.range.ariaValueText = `${text} ${name}`.trim();
  }

  remove() {
    this.node.remove();
  }
}
