// The marks on one puzzle, with their history. A mark is the list of values still possible at a place.

const REMEMBERED = 50;

export const same = (one, other) => String(one ?? "") === String(other ?? "");

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // Storage is switched off. The tutor still works, and Save keeps progress.
  }
}

/** Returns whether the browser kept it. */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export class Game {
  /** Marks that come with a puzzle replace those kept from before, and Undo brings those back. */
  constructor(opened, onChange) {
    Object.assign(this, { opened, onChange, key: `marks ${opened.lesson?.name ?? ""} ${opened.puzzle}`, undone: [] });
    const { marks = {}, done = [] } = recall(this.key) ?? {};
    Object.assign(this, { marks, done });
    if (Object.keys(opened.marks).length) {
      if (Object.keys(marks).length) this.done.push(this.#between(opened.marks, marks));
      this.marks = { ...opened.marks };
    }
    this.#keep();
  }

  get question() {
    const { puzzle, lesson } = this.opened;
    return { puzzle, marks: this.marks, lesson: lesson?.name, posed: lesson?.marks };
  }

  /** Whether the print leaves room for this mark. */
  allows(name, values) {
    const given = this.opened.picture.givens[name];
    return !this.opened.fixed.includes(name) && (!given || !values || values.some((value) => given.includes(value)));
  }

  /** Set marks, or clear them with null. Changes of one `stroke` are undone together. */
  set(changes, stroke = {}) {
    const real = Object.entries(changes).filter(
      ([name, values]) => this.allows(name, values) && !same(this.marks[name], values),
    );
    if (!real.length) return;
    if (this.done.at(-1) !== stroke) this.done.push(stroke);
    Object.assign(stroke, { ...this.#swap(Object.fromEntries(real)), ...stroke });
    this.undone = [];
    this.#changed();
  }

  /** Back to the marks that the puzzle came with, if it is practice, or to none. */
  restart() {
    this.set(this.#between(this.marks, this.opened.lesson?.marks ?? {}));
  }

  undo() {
    this.#travel(this.done, this.undone);
  }

  redo() {
    this.#travel(this.undone, this.done);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#swap(from.pop()));
    this.#changed();
  }

  /** The changes that turn one set of marks into another. */
  #between(from, to) {
    return { ...Object.fromEntries(Object.keys(from).map((name) => [name, null])), ...to };
  }

  /** Make changes, and return those that take them back. */
  #swap(changes) {
    const before = {};
    for (const [name, values] of Object.entries(changes)) {
      before[name] = this.marks[name] ?? null;
      if (values?.length) this.marks[name] = values;
      else delete this.marks[name];
    }
    return before;
  }

  #keep() {
    this.isKept = remember(this.key, { marks: this.marks, done: this.done.slice(-REMEMBERED) });
  }

  #changed() {
    this.#keep();
    this.onChange();
  }
}
