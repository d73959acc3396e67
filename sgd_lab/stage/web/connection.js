// Keeps one request in flight to the visitor's state, and keeps Streamlit's part of the page level with its answers.
import { Address } from "./address.js";

const ASK_AGAIN_MS = 110;
const RETRY_MS = 1000;
const PAINT_MS = 40; // the charts go first
const CATCH_UP_EVERY_MS = 300;
const ENDPOINT = new URL("socket", import.meta.url);

export class Connection {
  next = { values: {}, clicks: [] };
  inFlight = null;
  caughtUp = 0;

  constructor({ page }, show) {
    Object.assign(this, { page, show });
    this.address = new Address(
      page,
      () => this.link,
      (link) => this.send({ link }),
    );
    this.next.remembered = this.address.memory();
  }

  get hasNext() {
    return Boolean(this.next.link) || this.next.clicks.length > 0 || Object.keys(this.next.values).length > 0;
  }

  get unanswered() {
    return { ...this.inFlight?.values, ...this.next.values };
  }

  /** The settings as they are at this instant, even if the server has not heard yet. */
  get link() {
    return this.answer && { ...this.answer.link, ...this.unanswered };
  }

  /** Streamlit has drawn its part of the page from this version of the state. `rerun` asks it to again. */
  follow(streamlit, rerun) {
    if (streamlit.token !== this.streamlit?.token) {
      if (this.answer) this.next.link = this.link; // the server has restarted, and knows nothing of this tab
      this.answer = null;
      this.socket?.close();
    }
    Object.assign(this, { streamlit, rerun });
    if (!this.socket || this.socket.readyState > WebSocket.OPEN) this.open();
    if (!this.answer || this.answer.version < streamlit.version) this.send();
    this.catchUp();
  }

  open() {
    const socket = new WebSocket(ENDPOINT.href.replace("http", "ws"), this.streamlit.token);
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.carrier === socket && this.retry(0);
    this.socket = socket;
  }

  close() {
    this.isClosed = true;
    this.socket.close();
    this.address.close();
    clearTimeout(this.timer);
    clearTimeout(this.catchingUp);
  }

  /** A newer value for a setting replaces one that has not gone out yet. */
  setValues(values) {
    this.send({ values: { ...this.next.values, ...values } });
    this.address.update();
  }

  addClick(click) {
    if (click.drag && this.next.clicks.at(-1)?.drag === click.drag) this.next.clicks.pop();
    this.send({ clicks: [...this.next.clicks, click] });
  }

  send(changes = {}) {
    Object.assign(this.next, changes);
    if (this.inFlight || this.isClosed) return;
    clearTimeout(this.timer);
    [this.inFlight, this.next] = [this.next, { values: {}, clicks: [] }];
    const body = JSON.stringify({ ...this.inFlight, page: this.page, drawn: this.drawn });
    this.carrier = this.socket.readyState === WebSocket.OPEN ? this.socket : null;
    if (this.carrier) return this.socket.send(body);
    fetch(ENDPOINT, { method: "POST", headers: { "Stage-Token": this.streamlit.token }, body })
      .then((response) => response.json())
      .then(
        (answer) => this.receive(answer),
        () => this.retry(RETRY_MS),
      );
  }

  /** Clicks are not sent twice, as they may have arrived. */
  retry(delay) {
    if (!this.inFlight) return;
    this.next = { ...this.inFlight, ...this.next, values: this.unanswered };
    this.inFlight = null;
    this.timer = setTimeout(() => this.send(), delay);
  }

  receive(answer) {
    if (this.isClosed) return;
    Object.assign(this, { answer, inFlight: null, drawn: answer.digest ?? this.drawn });
    // The next request goes out before the answer is drawn, so that the server works meanwhile.
    if (this.hasNext || answer.version < this.streamlit.version) this.send();
    else if (answer.waiting.length > 0) this.timer = setTimeout(() => this.send(), ASK_AGAIN_MS);
    this.show(answer);
    if (answer.goingTo) return this.address.go(answer.goingTo);
    this.address.update();
    this.catchUp();
  }

  catchUp() {
    const isBehind = () => this.streamlit.isWaiting || this.streamlit.version < this.answer?.version;
    if (this.catchingUp || !isBehind()) return;
    const delay = Math.max(PAINT_MS, this.caughtUp + CATCH_UP_EVERY_MS - performance.now());
    this.catchingUp = setTimeout(() => {
      this.catchingUp = null;
      if (!isBehind() || !this.address.isOnThisPage) return;
      this.caughtUp = performance.now();
      this.rerun("catchup", this.caughtUp);
      this.catchUp();
    }, delay);
  }
}
