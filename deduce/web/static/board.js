// The grid on screen. The server does all the drawing.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { frameAround, overlay, prepare } from "./pointing.js";

export class Board {
  selected = null;
  #isStale = false;
  #isAsking = false;
  #showsMarks = true;

  constructor(game) {
    const { spots, svg } = game.opened;
    Object.assign(this, { game, spots, boxes: { ...spots.cell, ...spots.letter } });
    byId("board").innerHTML = svg;
    this.svg = prepare(byId("board").firstElementChild);
    this.#describe();
  }

  select(name) {
    this.selected = name;
    overlay(this.svg, "cursor", name && frameAround(this.boxes[name]));
    this.#describe();
  }

  /** Show a drawing, such as a hint's, until the marks next change. */
  show(drawing) {
    this.#showsMarks = false;
    this.#paint(drawing);
  }

  /** Show the marks. One request is out at a time, however fast they change. */
  async redraw() {
    this.#showsMarks = this.#isStale = true;
    this.#describe();
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        const { drawing } = await ask("draw", this.game.question);
        if (this.#showsMarks) this.#paint(drawing);
      }
    } finally {
      this.#isAsking = false;
    }
  }

  #paint(drawing) {
    this.svg.querySelector(".drawing").innerHTML = drawing;
  }

  /** The selected place in words, which a screen reader speaks. */
  #describe() {
    const { clues, words } = this.game.opened.picture;
    const clue = ["shape", "text", "arrow"].flatMap((part) => clues[this.selected]?.[part] || []).join(" ");
    const mark = [...new Set(this.game.marks[this.selected])].map((value) => words[value]?.[0] ?? value).join(" or ");
    byId("cursor").textContent = [this.selected, clue && `clue ${clue}`, mark].filter(Boolean).join(" · ");
  }
}
