// The one writer of the address bar. It writes only to this page's own entry in the history, and adds none.
const WRITE_EVERY_MS = 350; // browsers allow only so many writes
const PAINT_MS = 100; // a write holds up the charts, so they go first

export class Address {
  written = -Infinity;
  listening = new AbortController();

  constructor(page, link, onLink) {
    Object.assign(this, { page, link });
    const { signal } = this.listening;
    // Back and Forward can jump between two entries of one page, which Streamlit does not count as arriving.
    const stated = () => Object.fromEntries(new URLSearchParams(location.search));
    addEventListener("popstate", () => this.isOnThisPage && onLink(stated()), { signal });
    // Once the hand lets go, the next thing may be a reload.
    const writeNow = () => this.timer && this.write();
    addEventListener("pointerup", writeNow, { signal });
    addEventListener("keyup", ({ key }) => key === "Enter" && writeNow(), { signal });
  }

  get isOnThisPage() {
    return location.pathname.replace(/\/$/, "").endsWith(`/${this.page}`);
  }

  /** This page's last link in this tab. It outlives a reload, as the server's memory of the tab does not. */
  memory(link) {
    try {
      if (link) sessionStorage.setItem(`sgd-lab ${this.page}`, JSON.stringify(link));
      return JSON.parse(sessionStorage.getItem(`sgd-lab ${this.page}`));
    } catch {
      return null; // a frame in another site may be allowed no storage
    }
  }

  url({ page, link }) {
    const url = new URL(`../${page}`, import.meta.url);
    url.search = new URLSearchParams(link);
    if (link.at === "end") url.searchParams.delete("at");
    const stated = new URLSearchParams(location.search);
    for (const [key, value] of stated) if (key.startsWith("embed")) url.searchParams.append(key, value);
    return url.href.replaceAll("%7E", "~");
  }

  update() {
    const delay = Math.max(PAINT_MS, this.written + WRITE_EVERY_MS - performance.now());
    this.timer ??= setTimeout(() => this.write(), delay);
  }

  write() {
    clearTimeout(this.timer);
    this.timer = null;
    const link = this.link();
    if (!link) return;
    this.memory(link);
    const url = this.url({ page: this.page, link });
    if (!this.isOnThisPage || url === location.href) return;
    this.written = performance.now();
    history.replaceState(history.state, "", url);
  }

  /** Streamlit follows the history as it does for Forward. */
  go(place) {
    this.write();
    history.pushState({}, "", this.url(place));
    dispatchEvent(new PopStateEvent("popstate"));
  }

  close() {
    this.write();
    this.listening.abort();
  }
}
