// One puzzle in play: its grid, its panel, and what each button does to it.

import { narrate, say } from "./advice.js";
import { think } from "./asking.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { button, byId, make } from "./dom.js";
import { Game } from "./game.js";
import { followGestures } from "./gestures.js";
import { showHelp } from "./help.js";
import { Marker } from "./marking.js";
import { markNames } from "./pointing.js";
import { noteDone, noteSolved } from "./progress.js";

const ZOOM = 1.3;

/** An indented paragraph of a lesson is a diagram. */
const paragraph = (text) => make(text.startsWith(" ") ? "pre" : "p", {}, text);
const primary = (label, onclick) => make("button", { onclick, className: "primary" }, label);

export class Sitting {
  /** Whether the player has put the tutor's words away since the last mark. A finish is not then announced again. */
  #isDismissed = false;

  /** `opened.course` is the genre whose course led here, if one did. A worked example is only for reading. */
  constructor(opened, courses) {
    Object.assign(this, { opened, courses, genre: opened.course, lesson: opened.lesson ?? opened.example });
    this.#describe();
    this.game = new Game(opened, () => this.#refresh());
    this.board = new Board(this.game, ({ mayBeFinished }) => {
      if (mayBeFinished && !this.#isDismissed) this.coach.lookForFinish();
    });
    this.marker = new Marker(this.game, this.board);
    this.coach = new Coach(this.game, this.board, this.marker, () => this.#finish());
    followGestures(this.board, opened.example ? { press: () => null } : this.marker);
    showHelp(opened.picture, this.marker.tools);
    this.coach.dismiss();
    if (opened.example) return this.#demonstrate();
    this.#refresh();
    if (opened.picture.notes.length) say("Note", opened.picture.notes.join(" "));
  }

  actions = {
    hint: () => this.coach.hint(),
    check: () => this.coach.check(),
    why: () => this.coach.why(),
    loop: () => this.coach.why("loop:"),
    walkthrough: () => this.coach.walkthrough(),
    undo: () => this.game.undo(),
    redo: () => this.game.redo(),
    restart: () => this.game.restart(),
    save: () => this.#save(),
    larger: () => this.board.viewport.zoom(ZOOM),
    smaller: () => this.board.viewport.zoom(1 / ZOOM),
    course: () => this.courses.show(this.genre),
    example: () => this.courses.showExample(this.genre, this.lesson.name),
    another: () => this.courses.practise(this.genre, this.lesson.name),
  };

  /** Put away what the tutor has said, and its picture. */
  dismiss() {
    if (this.opened.example) return;
    this.#refresh();
    this.#isDismissed = true;
  }

  close() {
    this.board.close();
    this.coach.isClosed = true;
  }

  #describe() {
    const { title, about, goal, picture, example } = this.opened;
    document.title = byId("title").textContent = title;
    byId("byline").textContent = about;
    byId("goal").replaceChildren(make("b", {}, this.lesson?.task ? "Task: " : "Goal: "), this.lesson?.task ?? goal);
    markNames(byId("goal"));
    byId("rules").replaceChildren(...picture.rules.map((rule) => make("li", {}, rule)));
    byId("lesson-title").textContent = this.lesson?.title;
    byId("lesson-text").replaceChildren(...(this.lesson?.paragraphs ?? []).map(paragraph));
    const shown = {
      game: true,
      course: this.genre,
      lesson: this.lesson,
      loop: picture.layers.cell && picture.layers.segment, // Otherwise a cell poses only one question.
      ...Object.fromEntries(["controls", "goal", "more", "example", "another"].map((id) => [id, !example])),
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    byId("notes").scrollTop = 0;
  }

  #demonstrate() {
    const offers = [primary("Your turn", this.actions.another)];
    narrate("Worked example", this.lesson.stages, (stage) => this.board.show(stage), { offers });
  }

  #refresh() {
    const { done, undone, isKept } = this.game;
    this.#isDismissed = false;
    this.coach.dismiss();
    byId("undo").disabled = !done.length;
    byId("redo").disabled = !undone.length;
    if (!isKept) say("Not kept", "This browser is not storing your marks. Use Save before you leave.", { tone: "alarm" });
    this.board.redraw();
  }

  /** Note the finish, and give the ways on from it. */
  #finish() {
    const { genre, lesson, opened } = this;
    const part = lesson?.name ?? opened.name;
    if (opened.name) noteSolved(opened.name);
    if (genre) noteDone(genre, part);
    return [
      genre && primary("Go on", () => this.courses.goOn(genre, part)),
      lesson && button("Another position", this.actions.another),
      !lesson && !genre && button("Another puzzle", () => byId("choose").click()),
    ].filter(Boolean);
  }

  async #save() {
    const saved = await think("save", this.game.question);
    if (!saved) return;
    const href = URL.createObjectURL(new Blob([saved.text], { type: "application/toml" }));
    make("a", { href, download: saved.file }).click();
  }
}
