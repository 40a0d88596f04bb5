// Turns presses on the grid, keys and the keypad into marks.

import { button, byId } from "./dom.js";
import { same } from "./game.js";
import { digitsOf, pencilOf, valuesAt } from "./pencil.js";
import { CELL, nearest } from "./pointing.js";
import { shifted, Stroke } from "./strokes.js";
import { toolsFor } from "./tools.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

export class Marker {
  #tool;
  /** If set, the next press on a cell goes to this and makes no mark. */
  onPick = null;
  /** Whether the cursor was put where it is on purpose, rather than left there by a mark. */
  isPointing = false;

  constructor(game, board) {
    const { layers } = game.picture;
    Object.assign(this, { game, board, spots: board.spots, tools: toolsFor(game.picture) });
    const digits = [...new Set([...digitsOf(layers.cell), ...digitsOf(layers.letter)])];
    byId("tools").replaceChildren(...this.tools.map((tool) => button(tool.label, () => this.#take(tool))));
    byId("keypad").replaceChildren(...digits.map((digit) => button(String(digit), () => this.#write(digit))));
    if (digits.length) byId("keypad").append(Object.assign(button("⌫", () => this.#rubOut()), { ariaLabel: "Clear" }));
    this.#take(this.tools[0]);
  }

  /** Begin a press at a point. One that marks nothing has no stroke, and may pan the grid. */
  press(point, { button, ctrlKey, metaKey, altKey }) {
    const box = nearest(this.board.boxes, point);
    this.isPointing = Boolean(this.onPick || !this.#tool.anchor || ctrlKey || metaKey || altKey || button === 1);
    if (box) this.board.select(box);
    if (box) this.onPick?.(box);
    return this.isPointing ? null : new Stroke(this.game, this.#tool, button === 2, point);
  }

  /** Returns whether the key was one for marking. Only the arrows work while they are held. */
  pressKey({ key, code, shiftKey, repeat }) {
    const digit = key.match(/^\d$/)?.[0] ?? code.match(/^Digit(\d)$/)?.[1];
    const action =
      (ARROWS[key] && (() => this.#move(ARROWS[key], shiftKey))) ||
      (digit && (() => this.#write(Number(digit), shiftKey && key !== digit))) ||
      {
        " ": () => this.#use(shiftKey),
        delete: () => this.#clear(),
        backspace: () => this.#clear(),
        t: () => this.#take(this.tools[this.tools.indexOf(this.#tool) + 1] ?? this.tools[0]),
      }[key.toLowerCase()];
    if (action && (!repeat || (ARROWS[key] && !shiftKey))) action();
    return Boolean(action);
  }

  #take(tool) {
    this.#tool = tool;
    this.tools.forEach((each, index) => byId("tools").children[index].setAttribute("aria-pressed", each === tool));
  }

  #use(isSecondary) {
    const { selected } = this.board;
    if (!(selected in this.spots.cell && ["cell", "corner"].includes(this.#tool.anchor))) return;
    new Stroke(this.game, this.#tool, isSecondary).mark(selected);
  }

  #move(heading, draws) {
    const { boxes, selected } = this.board;
    this.isPointing = true;
    if (!selected) return this.board.select(Object.keys(boxes)[0]);
    const pen = this.tools.find(({ anchor }) => anchor === "edge");
    if (draws && pen) {
      if (this.#tool.anchor !== "edge") this.#take(pen);
      new Stroke(this.game, this.#tool).trace(this.#sideOf(selected, heading));
      if (this.game.picture.loop === "corners") return;
    }
    // The cipher lies a little way off the grid, and may be narrower.
    const ahead = [1, 2, 3].map((cells) => nearest(boxes, shifted(boxes[selected], heading, cells * CELL)));
    this.board.select(ahead.find(Boolean) ?? selected);
    this.board.viewport.reveal([boxes[this.board.selected]]);
  }

  #sideOf(box, heading) {
    return nearest(this.spots.segment, shifted(this.board.boxes[box], heading, CELL / 2), 1);
  }

  #write(digit, isPencil = false) {
    const { game } = this;
    const name = this.board.selected;
    const values = name ? valuesAt(game.picture, name) : [];
    if (!values.includes(digit) || !game.allows(name)) return;
    const [ink, pencil = []] = [game.marks[name], game.marks[pencilOf(name)]];
    if (!isPencil && !this.#tool.isPencil) game.set({ [name]: same(ink, [digit]) ? null : [digit] });
    else if (ink?.length !== 1) {
      game.set({ [pencilOf(name)]: values.filter((value) => pencil.includes(value) !== (value === digit)) });
    }
  }

  /** Take the top mark off the selected place: what is written, else its pencil marks, else its dot. */
  #rubOut() {
    const { marks } = this.game;
    const name = this.board.selected;
    const top = [marks[name]?.length === 1 && name, pencilOf(name), name].find((key) => key in marks);
    if (top) this.game.set({ [top]: null });
  }

  /** The key clears what the tool makes at the cursor or, if there is none of that, the place itself. */
  #clear() {
    const { anchor, prefix } = this.#tool;
    const { selected } = this.board;
    if (!selected) return;
    const places = anchor === "edge" ? Object.values(ARROWS).map((way) => this.#sideOf(selected, way)) : [selected];
    const own = places.map((place) => prefix + place).filter((name) => name !== selected && name in this.game.marks);
    if (own.length) this.game.set(Object.fromEntries(own.map((name) => [name, null])));
    else this.#rubOut();
  }
}
