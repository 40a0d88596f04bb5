// The window on the grid: how large it is drawn, and which part shows.

import { CELL } from "./pointing.js";

const [TOLERABLE, LEGIBLE] = [9, 10]; // The height of the smallest clue, in pixels.
const [ROOMY, LARGEST] = [1.9, 3]; // In pixels to a unit of the figure.

export class Viewport {
  #scale = 1;
  #observer = new ResizeObserver(() => this.#reset());

  constructor(element, svg) {
    Object.assign(this, { element, svg });
    this.#reset();
    this.#observer.observe(element, { box: "border-box" });
  }

  close() {
    this.#observer.disconnect();
  }

  /** Bring what is at one place on the screen to another, and magnify round it. */
  move(from, to, factor = 1) {
    const held = new DOMPoint(...from).matrixTransform(this.svg.getScreenCTM().inverse());
    this.#setScale(this.#scale * factor);
    this.#put(held, to);
  }

  zoom(factor) {
    this.move(this.#middle, this.#middle, factor);
  }

  /** Pan, and zoom out if need be, until these points of the figure are in view. */
  reveal(points) {
    if (!points.length) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = points.map((point) => point[axis]);
      return [Math.min(...along) - CELL * 0.6, Math.max(...along) + CELL * 0.6];
    });
    this.#setScale(Math.min(this.#scale, this.#scaleFor(right - left, bottom - top)));
    const [first, last] = [new DOMPoint(left, top), new DOMPoint(right, bottom)].map((point) => this.#onScreen(point));
    const view = this.element.getBoundingClientRect();
    if (first.x >= view.left && first.y >= view.top && last.x <= view.right && last.y <= view.bottom) return;
    this.#put(new DOMPoint((left + right) / 2, (top + bottom) / 2), this.#middle);
  }

  /** The whole grid, unless its clues would then be too small to read. */
  #reset() {
    const { type } = this.svg.dataset;
    this.#setScale(this.#whole * type < TOLERABLE ? LEGIBLE / type : this.#whole);
  }

  get #whole() {
    const { width, height } = this.svg.viewBox.baseVal;
    return Math.min(ROOMY, this.#scaleFor(width, height));
  }

  get #middle() {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  #scaleFor(width, height) {
    return Math.min((this.element.offsetWidth - 4) / width, (this.element.offsetHeight - 4) / height);
  }

  #setScale(scale) {
    this.#scale = Math.max(this.#whole, Math.min(scale, LARGEST));
    this.svg.style.width = `${this.#scale * this.svg.viewBox.baseVal.width}px`;
  }

  #onScreen(point) {
    return point.matrixTransform(this.svg.getScreenCTM());
  }

  #put(point, [x, y]) {
    const now = this.#onScreen(point);
    this.element.scrollBy(now.x - x, now.y - y);
  }
}
