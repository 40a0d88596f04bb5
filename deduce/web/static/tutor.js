// Puts the tutor together, and settles which puzzle is in play.

import { say, step } from "./advice.js";
import { ask, Refusal, think } from "./asking.js";
import { Chooser } from "./chooser.js";
import { Courses } from "./course.js";
import { setUpDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { pressKey } from "./keys.js";
import { followNames } from "./pointing.js";
import { noteSeen } from "./progress.js";
import { Sitting } from "./sitting.js";
import { ofThisSite, recall, remember } from "./storage.js";

const [PLAYING, LAUNCH] = ["playing", "launch"].map(ofThisSite);

let sitting, chooser;
const courses = new Courses({ open, leave: () => chooser.show() });

function play(opened) {
  const { puzzle: text, name, lesson, course, example } = opened;
  byId("chooser").close();
  sitting?.close();
  sitting = new Sitting(opened, courses);
  for (const [id, action] of Object.entries(sitting.actions)) byId(id).onclick = () => action();
  history.replaceState(null, "", name ? `#${encodeURIComponent(name)}` : location.pathname);
  // Each tab goes back to its own puzzle, and a new one to the last that was opened.
  const playing = { text, name, lesson, course, example: example?.name };
  for (const store of ["sessionStorage", "localStorage"]) remember(PLAYING, playing, store);
}

/** Play the puzzle that a question brings, as part of a genre's course if one is named. */
async function open(question, fields, course) {
  const opened = await think(question, fields);
  if (!opened) return;
  if (opened.lesson) noteSeen(course, opened.lesson.name, opened.lesson.key);
  play({ ...opened, course });
}

/** With the marks that the browser has kept, rather than any that the puzzle came with. */
async function resume({ text, name, lesson, course, example }) {
  if (example) return courses.showExample(course, example);
  const opened = await (name ? think("example", { name }) : think("open", { text }));
  if (opened) play({ ...opened, marks: undefined, pencil: undefined, lesson, course });
}

/** After the # of the address stands the name of a puzzle on the shelf, or any puzzle's link. */
function follow(link) {
  const name = /[/:]/.test(link) ? null : decodeURIComponent(link);
  return name ? open("example", { name }) : open("open", { text: link });
}

/** A puzzle named on the command line opens once. After that, a reload goes back to what was being played. */
async function begin() {
  const { launch, start, ...shelf } = await ask("start");
  const playing = recall(PLAYING, "sessionStorage") ?? recall(PLAYING);
  const [link, isReload] = [location.hash.slice(1), recall(LAUNCH) === launch];
  remember(LAUNCH, launch);
  byId("starting").remove();
  courses.outlines = shelf.outlines ?? {};
  chooser = new Chooser(shelf, { open, showCourse: (genre) => courses.show(genre) });
  addEventListener("hashchange", () => location.hash && follow(location.hash.slice(1)));
  if (start && !link && !(isReload && playing)) return play(start);
  const isLinked = link && link !== encodeURIComponent(playing?.name);
  const opening = isLinked ? follow(link) : playing && resume(playing).catch(() => null);
  // Until a puzzle is in play, the wait and any refusal show in the dialog.
  setTimeout(() => sitting || byId("chooser").open || chooser.show(), opening ? 250 : 0);
}

function complain(event) {
  const { message } = event.reason;
  if (event.reason instanceof Refusal) event.preventDefault(); // It is no fault of the page's.
  if (!sitting && !byId("chooser").open) chooser?.show();
  if (byId("chooser").open) byId("chooser-note").textContent = message;
  else if (sitting) say("Problem", message, { tone: "alarm" });
  else byId("starting").textContent = message;
}

setUpDialogs();
byId("earlier").onclick = () => step(-1);
byId("later").onclick = () => step(1);
addEventListener("keydown", (event) => pressKey(event, sitting));
addEventListener("storage", () => sitting?.game.sync());
addEventListener("unhandledrejection", complain);
followNames(document.body, () => sitting?.board ?? {});
begin();
