// Joins the stage to Streamlit: loads what it needs, and keeps one request in flight.
import { element } from "./dom.js";
import { Stage } from "./stage.js";

const ASK_AGAIN_MS = 200;
const GIVE_UP_MS = 5000;

// Streamlit adds a history entry for each change of settings. Back should leave the page instead.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, url) =>
  new URL(url, location.href).pathname === location.pathname
    ? history.replaceState(state, title, url)
    : pushState(state, title, url);

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(element(tag, { ...properties, onload, onerror }));
  });
}

class Connection {
  values = {};
  events = [];
  inFlight = null;

  get busy() {
    return this.inFlight !== null || this.events.length > 0 || Object.keys(this.values).length > 0;
  }

  get unanswered() {
    return { ...(this.inFlight && this.sent.values), ...this.values };
  }

  /** A newer value for a setting replaces one that has not gone out yet. */
  setValue(key, text) {
    this.values[key] = text;
    this.flush();
  }

  addEvent(event) {
    if (event.dragged && this.events.at(-1)?.dragged) this.events.pop();
    this.events.push(event);
    this.flush();
  }

  flush() {
    if (this.inFlight !== null) return;
    this.inFlight = Math.random().toString(36);
    this.sent = { id: this.inFlight, values: this.values, events: this.events };
    this.values = {};
    this.events = [];
    this.trigger("request", this.sent);
    // If the server restarts, no answer comes.
    this.later(GIVE_UP_MS, () => {
      this.values = { ...this.sent.values, ...this.values };
      this.inFlight = null;
      this.flush();
    });
  }

  /** The next request goes out before the answer is drawn, so that the server works meanwhile. */
  receive(answered, askAgain) {
    if (this.inFlight !== null && answered !== this.inFlight) return;
    this.inFlight = null;
    clearTimeout(this.timer);
    if (this.busy) this.flush();
    else if (askAgain) this.later(ASK_AGAIN_MS, () => this.flush());
  }

  later(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}

const here = new URL(import.meta.url);
const loading = Promise.all([
  load("script", { src: new URL(here.searchParams.get("plotly"), here) }).then(() => window.Plotly),
  load("link", { rel: "stylesheet", href: new URL("stage.css", here) }),
]);
const mounted = new WeakMap();

export async function mount({ parentElement, data, setTriggerValue }) {
  const [Plotly] = await loading;
  if (!mounted.has(parentElement)) {
    const connection = new Connection();
    mounted.set(parentElement, { connection, stage: new Stage(parentElement, Plotly, connection) });
  }
  const { connection, stage } = mounted.get(parentElement);
  const scene = Stage.parse(data.scene);
  connection.trigger = setTriggerValue;
  connection.receive(data.answered, data.askAgain);
  stage.show(scene, data.charts, data.notices);
  return () => {
    clearTimeout(connection.timer);
    stage.remove();
    mounted.delete(parentElement);
  };
}
