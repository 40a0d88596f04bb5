// The dialog for picking what to do: a course, a puzzle from the shelf, or one that is pasted or in a file.

import { stop } from "./asking.js";
import { byId, card } from "./dom.js";
import { isSolved, progressIn } from "./progress.js";

const FEATURED = 2;

export class Chooser {
  /** `open` takes the name of a question and its fields, and plays the puzzle that comes back. */
  constructor(shelf, { open, showCourse }) {
    Object.assign(this, { shelf, open, showCourse });
    const read = (text) => open("open", { text, genre: byId("genre").value });
    byId("genre").append(...Object.entries(shelf.genres).map(([name, title]) => new Option(title, name)));
    if (shelf.isOwn) byId("shelf").prepend(byId("puzzles")); // A setter's own puzzles come first.
    byId("paste").onsubmit = (event) => {
      event.preventDefault();
      read(byId("source").value);
    };
    byId("source").onkeydown = (event) => {
      // In the text of a puzzle, Enter is a new line.
      if (event.key !== "Enter" || event.shiftKey || !/^\s*(\S*[/:]\S*|[\d.]{16,})\s*$/.test(event.target.value)) return;
      event.preventDefault();
      byId("paste").requestSubmit();
    };
    byId("browse").onclick = () => byId("file").click();
    byId("file").onchange = async ({ target }) => {
      const text = await target.files[0].text();
      await read(text).finally(() => (target.value = "")); // So that the same file can be chosen again.
    };
    byId("choose").onclick = () => this.show();
    byId("chooser").oncancel = (event) => stop() && event.preventDefault();
    byId("chooser").querySelector("[data-close]").addEventListener("click", stop);
  }

  show() {
    const { courses, examples } = this.shelf;
    const course = ([genre, title], place) => {
      const [done, show] = [progressIn(genre), () => this.showCourse(genre)];
      return card(title, done ? `${done} done` : place < FEATURED ? "Start the course" : "", show, place < FEATURED && "featured");
    };
    const example = ({ name, title, about }) =>
      card(title, about, () => this.open("example", { name }), isSolved(name) && "done");
    byId("courses").replaceChildren(...Object.entries(courses).map(course));
    byId("examples").replaceChildren(...examples.map(example));
    turnTo("Choose a puzzle");
    if (matchMedia("(pointer: fine)").matches) byId("source").focus({ preventScroll: true }); // No keyboard pops up.
  }
}

/** Show the shelf or, in its place, a page of a course. */
export function turnTo(title, ...page) {
  byId("chooser-title").textContent = title;
  byId("chooser-note").replaceChildren();
  byId("path").replaceChildren(...page);
  byId("path").hidden = !page.length;
  byId("shelf").hidden = page.length > 0;
  if (!byId("chooser").open) byId("chooser").showModal();
  byId("chooser").scrollTop = 0;
}
