// Every place where JavaScript reaches past Plotly's public interface. Browser tests fail if one stops applying.

/**
 * On every frame, Plotly walks its whole list of scatter attributes for each trace, looking for arrays.
 * That is 40% of a frame's time, and ours are all at the top level. Hidden groups are skipped but still work.
 */
export function shortenArraySearch(plot) {
  const attributes = plot._fullData?.find((trace) => trace.type === "scatter")?._module?.attributes ?? {};
  for (const [name, attribute] of Object.entries(attributes)) {
    if (attribute.valType !== "data_array") Object.defineProperty(attributes, name, { enumerable: false });
  }
}

/**
 * A swap changes only x and y, but Plotly works out every default of the chart again, which is half its time.
 * Putting the new values among its results lets it skip that. Without the flag it is as right, only slower.
 */
export function skipDefaults(plot, indices, data) {
  const results = indices.map((i) => plot._fullData?.[i]);
  if (!results.every((trace, k) => trace?.visible === true && data[k].x.length > 0)) return;
  for (const [k, { x, y }] of data.entries())
    Object.assign(results[k], { x, y, _length: Math.min(x.length, y.length) });
  plot._fullLayout._skipDefaults = true;
}

/** A full drawing must work the defaults out again. */
export function restoreDefaults(plot) {
  delete plot._fullLayout?._skipDefaults;
}
