// The dialog in which a walkthrough, or part of one, is read.

import { byId, make } from "./dom.js";

export function read({ page, file }, back = "Back to the puzzle") {
  byId("reader").querySelector("[data-close]").textContent = back;
  URL.revokeObjectURL(byId("keep").href);
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  Object.assign(byId("keep"), { href, download: file });
  // A new frame each time leaves nothing in the browser's history.
  const frame = make("iframe", { title: "Walkthrough", src: href });
  frame.onload = () => {
    frame.focus();
    frame.contentWindow.addEventListener("keydown", ({ key }) => key === "Escape" && byId("reader").close());
  };
  byId("reader").lastElementChild.replaceWith(frame);
  byId("reader").showModal();
}
