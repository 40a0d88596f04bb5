// What the tutor says about the marks on one puzzle: hints, checks, reasons and the finish.

import { hush, narrate, say, step } from "./advice.js";
import { ask, stop, think } from "./asking.js";
import { button, byId } from "./dom.js";
import { fromEngine, pencilOf } from "./pencil.js";
import { read } from "./reader.js";

const LEVELS = ["where to look", "the technique", "why", "what to mark"];
const NEXT_HINT = ["Hint", "Which technique?", "Why?", "What do I mark?", "Mark it"];

export class Coach {
  /** How much of the next step has been given away. */
  #level = 0;
  /** The marks that the last level gives. */
  #hinted = {};
  #isAtEnd = true;
  /** Counts what has been said or dropped, so that a late remark can tell that its moment has passed. */
  #turn = 0;
  #isLooking = false;

  /** `onFinish` is told of a right finish, and gives the buttons that lead on from it. */
  constructor(game, board, marker, onFinish) {
    Object.assign(this, { game, board, marker, onFinish });
  }

  /** Drop what was said, and any question still out: its answer would be about other marks. */
  dismiss() {
    stop();
    hush();
    this.#turn++;
    this.#setLevel(0);
    this.#pick(null);
  }

  /** Each press gives away one more level. At the last it goes through the steps, and then makes the marks. */
  async hint() {
    if (this.#level === LEVELS.length) return this.#isAtEnd ? this.#markHinted() : step(1);
    const answer = await this.#think("hint", { level: this.#level + 1 });
    if (!answer) return;
    if (!answer.isHint) return this.#report(answer);
    this.#setLevel(this.#level + 1);
    this.#hinted = answer.marks;
    const offers = answer.marks && answer.stages.length > 1 ? [button("Just mark it", () => this.#markHinted())] : [];
    this.#tell(`Hint ${this.#level} of ${LEVELS.length}: ${LEVELS[this.#level - 1]}`, answer, { offers });
  }

  async check() {
    const answer = await this.#think("check");
    if (answer) this.#report(answer);
  }

  /** Check unasked, and speak only if the work is finished. */
  async lookForFinish() {
    if (this.#isLooking) return;
    this.#isLooking = true;
    const { question } = this.game;
    const turn = this.#turn;
    const answer = await ask("check", question).finally(() => (this.#isLooking = false));
    if (this.isClosed) return;
    if (JSON.stringify(question) !== JSON.stringify(this.game.question)) return this.lookForFinish();
    if (answer.status === "finished" && turn === this.#turn) this.#report(answer);
  }

  /** Ask about the selected cell. A cursor that a mark left behind selects nothing, so then wait for a press. */
  why(prefix = "", isAtCursor = this.marker.isPointing) {
    const about = (place) => this.#explain("why", { cell: place in this.board.spots.cell ? prefix + place : place });
    if (isAtCursor && this.board.selected) return about(this.board.selected);
    this.#pick(about);
    this.#setLevel(0);
    say("Why?", "Press the cell to ask about. Its mark will not change.");
  }

  walkthrough() {
    return this.#explain("walkthrough");
  }

  #pick(onPick) {
    this.marker.onPick = onPick;
    byId("board").classList.toggle("picking", Boolean(onPick));
  }

  #think(name, fields) {
    this.#turn++;
    if (this.marker.onPick) hush();
    this.#pick(null);
    return think(name, { ...this.game.question, ...fields });
  }

  #setLevel(level) {
    this.#level = level;
    byId("hint").textContent = NEXT_HINT[level];
  }

  #tell(title, { stages }, options) {
    const show = (stage, isLast) => {
      this.#isAtEnd = isLast;
      if (this.#level === LEVELS.length) byId("hint").textContent = isLast ? NEXT_HINT.at(-1) : "And then?";
      this.board.show(stage);
    };
    narrate(title, stages, show, options);
  }

  #markHinted() {
    this.game.set(fromEngine(this.game.picture, { marks: this.#hinted }));
  }

  #report(answer) {
    const { status, mistakes } = answer;
    this.#setLevel(0);
    if (status === "finished") {
      return this.#tell(this.game.opened.lesson ? "Right" : "Solved", answer, { offers: this.onFinish(), tone: "success" });
    }
    const offers = mistakes.length ? [button("Rub out", () => this.#rubOut(mistakes))] : [];
    this.#tell(mistakes.length ? "Mistakes" : "Check", answer, { offers, tone: status === "step" ? "" : "alarm" });
  }

  /** Pencil marks that lie under ink had no part in the mistake. */
  #rubOut(mistakes) {
    const keys = mistakes.flatMap((name) => (this.game.marks[name]?.length === 1 ? [name] : [name, pencilOf(name)]));
    this.game.set(Object.fromEntries(keys.map((key) => [key, null])));
  }

  async #explain(name, fields) {
    const answer = await this.#think(name, fields);
    if (answer?.page) read(answer);
    else if (answer) {
      this.#setLevel(0);
      say("Why?", answer.text);
    }
  }
}
