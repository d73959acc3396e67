// Joins the stage to Streamlit, and loads what it needs.

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

// Plotly is by far the slowest to load, so it does not wait for the modules.
const here = new URL(import.meta.url);
const loading = Promise.all([
  load("script", { src: new URL(here.searchParams.get("plotly"), here) }).then(() => window.Plotly),
  import("./connection.js"),
  import("./stage.js"),
  import("./shortcuts.js"),
  load("link", { rel: "stylesheet", href: new URL("stage.css", here) }),
]);
const stages = new WeakMap();

/** Streamlit calls this for each new `data`, and again with the same when the theme changes. */
export async function mount({ parentElement, data, setTriggerValue }) {
  const [Plotly, { Connection }, { Stage }] = await loading;
  if (!stages.has(parentElement)) {
    const connection = new Connection(data, (answer) => stages.get(parentElement).show(answer));
    stages.set(parentElement, new Stage(parentElement, Plotly, connection));
  }
  const stage = stages.get(parentElement);
  stage.connection.follow(data, setTriggerValue);
  stage.draw();
  return () => {
    stage.remove();
    stages.delete(parentElement);
  };
}
