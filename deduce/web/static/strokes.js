// One press of a tool, from where it lands to where it lifts. Undo takes it back whole.

import { same } from "./game.js";
import { digitsOf } from "./pencil.js";
import { CELL, nearest } from "./pointing.js";
import { nextMark } from "./tools.js";

/** A drag that runs over at most this many lines and on to a bare segment is drawing on, not rubbing out. */
const RUN_UP = 2;

export const shifted = ([x, y], [across, down], distance) => [x + across * distance, y + down * distance];

export class Stroke {
  #entry = {};
  /** The mark that it leaves, or null if it rubs out. Its first place decides. */
  #paints;
  #traced = new Set();
  #start;
  #last;
  /** The cell or the point of the loop that a drag has got to. */
  #at;

  constructor(game, tool, isSecondary, start) {
    Object.assign(this, { game, tool, isSecondary, spots: game.opened.spots });
    this.#start = this.#last = start;
  }

  /** A quick drag reports few points, so visit those between. */
  dragTo(point) {
    const [x, y] = this.#last;
    const count = Math.ceil(Math.hypot(point[0] - x, point[1] - y) / (CELL / 4));
    for (let part = 1; part <= count; part++) this.#reach(shifted([x, y], [point[0] - x, point[1] - y], part / count));
    this.#last = point;
  }

  lift() {
    if (this.#at) return;
    const { anchor } = this.tool;
    const spots = this.spots[anchor === "edge" ? "segment" : anchor];
    this.mark(nearest(spots, this.#start, CELL * (anchor === "edge" ? 0.4 : 0.5)));
  }

  retract() {
    this.game.retract(this.#entry);
  }

  /** A written digit is safe from the tools: only Delete or another digit replaces it. */
  mark(place, tool = this.tool) {
    const name = tool.prefix + place;
    const mark = this.game.marks[name];
    if (!place || !this.game.allows(name) || (mark?.length === 1 && digitsOf(mark).length)) return;
    if (this.#paints === undefined) this.#paints = nextMark(this.game, name, tool, this.isSecondary);
    this.game.set({ [name]: this.#paints }, this.#entry);
  }

  /** Go along a segment. Going along a line again rubs it out. */
  trace(segment) {
    if (!segment || this.#traced.has(segment)) return;
    const tool = this.isSecondary ? this.tool : { ...this.tool, cycle: this.tool.cycle.slice(0, 1) };
    const drawn = this.isSecondary ? (tool.opposite ?? tool.cycle.at(-1)) : tool.cycle[0];
    const isBare = !same(this.game.marks[tool.prefix + segment], drawn);
    if (this.#paints === null && isBare && this.#traced.size <= RUN_UP) {
      this.#paints = drawn;
      for (const earlier of this.#traced) this.mark(earlier, tool);
    }
    this.#traced.add(segment);
    this.mark(segment, tool);
  }

  #reach(point) {
    const { anchor } = this.tool;
    if (anchor === "corner") return;
    const spots = anchor === "edge" ? this.spots.node : this.spots.cell;
    const [from, to] = [this.#at ?? nearest(spots, this.#start), nearest(spots, point, CELL * 0.35)];
    if (!to || to === from) return;
    this.#at = to;
    if (anchor === "edge") this.trace([`${from}-${to}`, `${to}-${from}`].find((name) => name in this.spots.segment));
    else for (const cell of [from, to]) this.mark(cell);
  }
}
