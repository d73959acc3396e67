/** An element with these properties and children. Text goes in as text, never as markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Writes only a change, so that an unchanged label costs no layout and is not read aloud again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Keeps one view for each item, by key, in the items' order. */
export function syncViews(views, items, keyOf, create) {
  const keys = items.map(keyOf);
  if (keys.join() !== [...views.keys()].join()) {
    for (const view of views.values()) view.remove();
    views.clear();
    for (const item of items) views.set(keyOf(item), create(item));
  }
  return keys.map((key) => views.get(key));
}
