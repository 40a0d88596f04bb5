// Turns pointer, keys and buttons into marks.

import { button, byId } from "./dom.js";
import { CELL, nearest, pointOf } from "./pointing.js";
import { digitsOf, nextMark, toolsFor, withDigit } from "./tools.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

const shifted = ([x, y], [across, down], distance) => [x + across * distance, y + down * distance];

export class Marker {
  #tool;
  /** The press under way: where it began and has got to, the mark that it paints, and its entry in the history. */
  #stroke = null;

  constructor(game, board) {
    Object.assign(this, { game, board, spots: board.spots, layers: game.opened.picture.layers });
    this.tools = toolsFor(game.opened.picture);
    const digits = digitsOf(this.layers.letter ?? this.layers.cell);
    byId("tools").replaceChildren(...this.tools.map((tool) => button(tool.label, () => this.#take(tool))));
    byId("keypad").replaceChildren(...digits.map((digit) => button(String(digit), () => this.#write(digit))));
    if (digits.length) byId("keypad").append(Object.assign(button("⌫", () => this.#clear()), { ariaLabel: "Clear" }));
    this.#take(this.tools[0]);
    Object.assign(board.svg, {
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#stroke && this.#drag(pointOf(event, board.svg)),
      onpointerup: () => this.#release(),
      onpointercancel: () => (this.#stroke = null),
      oncontextmenu: (event) => event.preventDefault(),
    });
  }

  /** Returns whether the key was one for marking. */
  pressKey({ key, code, shiftKey }) {
    const digit = key.match(/^\d$/)?.[0] ?? code.match(/^Digit(\d)$/)?.[1];
    if (ARROWS[key]) this.#move(ARROWS[key], shiftKey);
    else if (digit) this.#write(Number(digit), shiftKey && key !== digit);
    else if (key === " ") this.#mark(this.#markIn(this.board.selected), { isSecondary: shiftKey });
    else if (key === "Delete" || key === "Backspace") this.#clear();
    else if (key.toLowerCase() === "t") this.#take(this.tools[this.tools.indexOf(this.#tool) + 1] ?? this.tools[0]);
    else return false;
    return true;
  }

  #take(tool) {
    this.#tool = tool;
    this.tools.forEach((each, index) => byId("tools").children[index].setAttribute("aria-pressed", each === tool));
  }

  #press(event) {
    const point = pointOf(event, this.board.svg);
    const box = nearest(this.board.boxes, point);
    if (box) this.board.select(box);
    this.board.svg.setPointerCapture(event.pointerId);
    // A second finger means a pinch, not a mark.
    this.#stroke = event.isPrimary ? { start: point, last: point, isSecondary: event.button === 2, entry: {} } : null;
  }

  /** A quick drag reports few points, so visit those between. */
  #drag(point) {
    const [x, y] = this.#stroke.last;
    const count = Math.ceil(Math.hypot(point[0] - x, point[1] - y) / (CELL / 4));
    for (let part = 1; part <= count; part++) this.#reach(shifted([x, y], [point[0] - x, point[1] - y], part / count));
    this.#stroke.last = point;
  }

  #reach(point) {
    const stroke = this.#stroke;
    if (this.#tool.anchor === "corner") return;
    const onNodes = this.#tool.anchor === "edge";
    const spots = onNodes ? this.spots.node : this.spots.cell;
    const [from, to] = [stroke.at ?? nearest(spots, stroke.start), nearest(spots, point, CELL * 0.35)];
    if (!to || to === from) return;
    stroke.at = to;
    const between = [`${from}-${to}`, `${to}-${from}`].find((name) => name in this.spots.segment);
    if (onNodes) this.#mark(this.#named(between), stroke, true);
    else for (const cell of [from, to]) this.#mark(this.#markIn(cell), stroke);
  }

  #release() {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (!stroke || stroke.at) return;
    const spots = { cell: this.spots.cell, edge: this.spots.segment, corner: this.spots.corner }[this.#tool.anchor];
    const reach = this.#tool.anchor === "edge" ? CELL * 0.4 : CELL / 2;
    if (spots) this.#mark(this.#named(nearest(spots, stroke.start, reach)), stroke);
  }

  /** The name of what the tool marks at a place. */
  #named(place) {
    return place && this.#tool.prefix + place;
  }

  /** The name of what the tool marks in a cell, if anything. */
  #markIn(cell) {
    return cell in this.spots.cell && ["cell", "corner"].includes(this.#tool.anchor) ? this.#named(cell) : null;
  }

  /** The first place of a stroke decides what the stroke paints. Tracing along a line again rubs it out. */
  #mark(name, stroke, isTraced = false) {
    if (!name || !this.game.allows(name)) return;
    const tool = isTraced && !stroke.isSecondary ? { cycle: this.#tool.cycle.slice(0, 1) } : this.#tool;
    if (!("paints" in stroke)) stroke.paints = nextMark(this.game, name, tool, stroke.isSecondary);
    this.game.set({ [name]: stroke.paints }, stroke.entry);
  }

  #move(heading, draws) {
    const { boxes, selected } = this.board;
    if (!selected) return this.board.select(Object.keys(boxes)[0]);
    const pen = this.tools.find(({ anchor }) => anchor === "edge");
    if (draws && pen) {
      if (this.#tool.anchor !== "edge") this.#take(pen);
      this.#mark(this.#sideOf(selected, heading), {}, true);
      if (this.game.opened.picture.loop === "corners") return;
    }
    // The cipher lies a little way off the grid.
    const ahead = [1, 2, 3].map((cells) => nearest(boxes, shifted(boxes[selected], heading, cells * CELL)));
    this.board.select(ahead.find(Boolean) ?? selected);
  }

  #sideOf(box, heading) {
    return this.#named(nearest(this.spots.segment, shifted(this.board.boxes[box], heading, CELL / 2), 1));
  }

  #write(digit, isPencil = false) {
    const name = this.board.selected;
    const layer = name in this.spots.letter ? this.layers.letter : this.layers.cell;
    if (!name || !layer?.includes(digit)) return;
    this.game.set({ [name]: withDigit(this.game.marks[name], layer, digit, isPencil || this.#tool.isPencil) });
  }

  #clear() {
    const name = this.board.selected;
    if (!name) return;
    const sides = Object.values(ARROWS).map((heading) => this.#sideOf(name, heading));
    const names = this.#tool.anchor === "edge" ? sides.filter(Boolean) : [this.#markIn(name) ?? name];
    this.game.set(Object.fromEntries(names.map((each) => [each, null])));
  }
}
