// Tells the styles how far down the page the charts start, so that they can take the rest of the window.

export class Room {
  constructor(board, onChange) {
    this.board = board;
    this.ancestors = [];
    for (let node = board.parentElement; node; node = node.parentElement) this.ancestors.push(node);
    // Whatever grows or shrinks above the charts changes the size of one of these.
    this.watcher = new ResizeObserver(() => {
      cancelAnimationFrame(this.due);
      this.due = requestAnimationFrame(onChange);
    });
    for (const node of this.ancestors) this.watcher.observe(node);
  }

  measure() {
    const scrolled = this.ancestors.reduce((sum, node) => sum + node.scrollTop, 0);
    const top = Math.round(this.board.getBoundingClientRect().top + scrolled);
    if (Math.abs(top - this.top) <= 1) return;
    this.top = top;
    this.board.style.setProperty("--above", `${top}px`);
  }

  close() {
    cancelAnimationFrame(this.due);
    this.watcher.disconnect();
  }
}
