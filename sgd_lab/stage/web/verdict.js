// The sentence under the charts, with a button for each cure.
import { element, setText } from "./dom.js";

export class Verdict {
  constructor(connection) {
    this.connection = connection;
    [this.title, this.text, this.waiting, this.cures] = ["strong", "span", "em", "span"].map((tag) => element(tag));
    const parts = [this.title, this.text, this.cures, this.waiting];
    this.node = element("p", { className: "verdict", role: "status", hidden: true, tabIndex: -1 }, ...parts);
  }

  show(verdict, waiting) {
    this.node.dataset.tone = verdict?.tone ?? "";
    this.node.dataset.waiting = waiting.length > 0;
    setText(this.title, verdict ? `${verdict.title}. ` : "");
    setText(this.text, verdict ? `${verdict.text} ${verdict.cause} ` : "");
    setText(this.waiting, waiting.find(Boolean) ?? "");
    const cures = verdict?.cures ?? [];
    if (JSON.stringify(cures) !== this.curesShown) {
      this.curesShown = JSON.stringify(cures);
      if (this.cures.contains(document.activeElement)) this.node.focus(); // or the keyboard would lose its place
      const button = ({ label, values }) =>
        element("button", { type: "button", onclick: () => this.connection.setValues(values) }, label);
      this.cures.replaceChildren(...cures.map(button));
    }
    this.node.hidden = !this.node.textContent && waiting.length === 0;
  }
}
