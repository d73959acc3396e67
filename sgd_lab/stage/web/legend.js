// Plotly's legend is slow to draw and cannot wrap, so the page has its own. Pictures get Plotly's.
import { element } from "./dom.js";

const SYMBOLS = {
  circle: "●",
  "triangle-up": "▲",
  square: "■",
  diamond: "◆",
  star: "★",
  x: "✕",
  "circle-open": "○",
  "square-open": "□",
};

function item({ meta, mode, line, marker, opacity, fillcolor, passing }) {
  const isLine = mode === "lines" || marker.symbol === "arrow";
  const swatch = isLine ? element("i", { className: line.dash }) : element("b", {}, SYMBOLS[marker.symbol] ?? "●");
  Object.assign(swatch.style, { color: isLine ? line.color : marker.color, opacity: opacity ?? 1 });
  if (fillcolor && line.dash === "dot") swatch.className = "band";
  return element("li", { className: passing ? "passing" : "" }, swatch, meta);
}

/** What only passes comes first, where its going leaves no gap. */
export function legendItems({ traces, note }) {
  const named = traces.filter((trace) => trace.meta);
  const ordered = [...named.filter((trace) => trace.passing), ...named.filter((trace) => !trace.passing)];
  return [...ordered.map(item), ...(note ? [element("li", { className: "note" }, note)] : [])];
}
