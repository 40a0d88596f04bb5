// Puts the tutor together: the puzzle in play, and what each button does.

import { hush, say, think } from "./advice.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { setUpChooser } from "./chooser.js";
import { button, byId, make } from "./dom.js";
import { Game, recall, remember } from "./game.js";
import { Marker } from "./marking.js";
import { followNames } from "./pointing.js";

const LEVELS = ["where to look", "the technique", "why", "what to mark"];
const NEXT_HINT = ["Hint", "Which technique?", "Why?", "What do I mark?"];
const SHORTCUTS = { h: "hint", c: "check", w: "why", u: "undo", r: "redo" };

let game, board, marker;
/** How much of the next step has been given away. */
let level = 0;
/** The marks that the last level gives. */
let hinted = {};

/** An indented paragraph of a lesson is a diagram. */
const paragraph = (text) => make(text.startsWith(" ") ? "pre" : "p", {}, text);

function play(opened) {
  const { picture, lesson } = opened;
  game = new Game(opened, refresh);
  board = new Board(game);
  marker = new Marker(game, board);
  remember("playing", { text: opened.puzzle, lesson });
  document.title = byId("title").textContent = opened.title;
  byId("byline").textContent = opened.about;
  byId("rules").replaceChildren(...picture.rules.map((rule) => make("li", {}, rule)));
  byId("loop").hidden = !(picture.layers.cell && picture.layers.segment); // Otherwise a cell poses only one question.
  byId("lesson").hidden = !lesson;
  byId("lesson-title").textContent = lesson?.title;
  byId("lesson-text").replaceChildren(...(lesson?.paragraphs ?? []).map(paragraph));
  byId("game").hidden = false;
  refresh();
  if (picture.notes.length) say("Note", picture.notes.join(" "));
}

async function open(name, fields) {
  const opened = await think(name, fields);
  if (opened) play(opened);
}

function refresh() {
  hush();
  setLevel(0);
  byId("undo").disabled = !game.done.length;
  byId("redo").disabled = !game.undone.length;
  if (!game.isKept) say("Not kept", "This browser is not storing your marks. Use Save before you leave.", [], true);
  board.redraw();
}

function setLevel(reached) {
  level = reached;
  byId("hint").textContent = NEXT_HINT[level] ?? "Mark it";
}

/** Each press gives away one more level, and the last makes the marks. */
async function hint() {
  if (level === LEVELS.length) return game.set(hinted);
  const answer = await think("hint", { ...game.question, level: level + 1 });
  if (!answer) return;
  if (answer.status !== "step") return report(answer);
  setLevel(level + 1);
  hinted = answer.marks;
  board.show(answer.drawing);
  const offers = answer.page ? [button("Follow the what-if", () => read(answer, "#step-1.1"))] : [];
  say(`Hint ${level} of ${LEVELS.length}: ${LEVELS[level - 1]}`, answer.text, offers);
}

function report({ status, text, drawing, mistakes }) {
  const rubOut = () => game.set(Object.fromEntries(mistakes.map((name) => [name, null])));
  const title = { finished: "Solved", mistakes: "Mistakes" }[status] ?? "Check";
  setLevel(0);
  board.show(drawing);
  say(title, text, mistakes.length ? [button("Rub out", rubOut)] : [], !["finished", "step"].includes(status));
}

function read({ page, file }, anchor = "") {
  URL.revokeObjectURL(byId("keep").href);
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  Object.assign(byId("keep"), { href, download: file });
  // A new frame each time leaves nothing in the browser's history.
  const frame = make("iframe", { title: "Walkthrough", src: href + anchor, onload: () => frame.focus() });
  byId("reader").lastElementChild.replaceWith(frame);
  byId("reader").showModal();
}

async function explain(name, fields) {
  const answer = await think(name, { ...game.question, ...fields });
  if (!answer) return;
  refresh();
  if (answer.page) read(answer);
  else say("Why?", answer.text);
}

const why = (cell) => (cell ? explain("why", { cell }) : say("Why?", "Select a cell first."));

const ACTIONS = {
  hint,
  check: () => think("check", game.question).then((answer) => answer && report(answer)),
  undo: () => game.undo(),
  redo: () => game.redo(),
  restart: () => game.restart(),
  walkthrough: () => explain("walkthrough"),
  why: () => why(board.selected),
  loop: () => why(board.selected in board.spots.cell && `loop:${board.selected}`),
  another: () => open("practice", { name: game.opened.lesson.name, number: game.opened.lesson.number + 1 }),
  async save() {
    const { text, file } = await ask("save", game.question);
    make("a", { href: URL.createObjectURL(new Blob([text], { type: "application/toml" })), download: file }).click();
  },
};

function pressKey(event) {
  if (!game || document.querySelector("dialog[open]") || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") ACTIONS[event.shiftKey ? "redo" : "undo"]();
  } else if (SHORTCUTS[key]) {
    ACTIONS[SHORTCUTS[key]]();
  } else if (!(key === " " && event.target.closest("button, summary")) && marker.pressKey(event)) {
    event.preventDefault();
    byId("board").focus({ preventScroll: true });
  }
}

/** A puzzle named on the command line opens once. After that, a reload goes back to what was being played. */
async function begin() {
  const { launch, start, ...shelf } = await ask("start");
  const playing = recall("playing");
  setUpChooser(shelf, open);
  const isReload = recall("launch") === launch;
  remember("launch", launch);
  if (start && !(isReload && playing)) return play(start);
  const resumed = playing && (await ask("open", { text: playing.text }).catch(() => null));
  if (resumed) play({ ...resumed, lesson: playing.lesson });
  else byId("chooser").showModal();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => action();
for (const closer of document.querySelectorAll("[data-close]")) closer.onclick = () => closer.closest("dialog").close();
addEventListener("keydown", pressKey);
addEventListener("unhandledrejection", ({ reason }) => say("Problem", reason.message, [], true));
followNames(document.body, () => board ?? {});
begin();
