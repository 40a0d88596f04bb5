// The dialog for picking a puzzle: pasted, from a file, an example or a lesson's practice.

import { byId, make } from "./dom.js";

/** `open` takes the name of a question and its fields, and plays the puzzle that comes back. */
export function setUpChooser({ examples, lessons, genres }, open) {
  async function choose(name, fields) {
    byId("chooser-note").textContent = "Opening…";
    try {
      await open(name, fields);
      byId("chooser-note").textContent = "";
      byId("chooser").close();
    } catch (error) {
      byId("chooser-note").textContent = error.message;
    }
  }
  const read = (text) => choose("open", { text, genre: byId("genre").value });
  const onSubmit = (id, action) =>
    byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });

  byId("genre").append(...Object.entries(genres).map(([name, title]) => new Option(title, name)));
  for (const { name, title, about } of examples) {
    const onclick = () => choose("example", { name });
    byId("examples").append(make("button", { onclick }, title, make("span", { className: "small" }, about)));
  }
  for (const [label, group] of Object.entries(lessons)) {
    byId("lessons").append(make("optgroup", { label }, ...group.map(({ name, title }) => new Option(title, name))));
  }

  onSubmit("paste", () => read(byId("source").value));
  onSubmit("practise", () => choose("practice", { name: byId("lessons").value, number: 0 }));
  byId("browse").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    await read(await target.files[0].text());
    target.value = ""; // So that the same file can be chosen again.
  };
  byId("choose").onclick = () => byId("chooser").showModal();
}
