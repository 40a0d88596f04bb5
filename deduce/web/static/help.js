// The list of controls, with only those that this puzzle has.

import { byId, make } from "./dom.js";
import { digitsOf } from "./pencil.js";

/** In each line, [brackets] hold a key. */
function lines({ layers, loop }, tools) {
  const [first, second] = tools.filter(({ anchor, prefix }) => anchor === "cell" && !prefix).map(({ label }) => label);
  const has = (anchor) => tools.some((tool) => tool.anchor === anchor);
  const hasDigits = digitsOf([...(layers.cell ?? []), ...(layers.letter ?? [])]).length;
  const selector = tools.find(({ anchor }) => !anchor).label;
  return [
    second && `With ${first}, click a cell to mark it and again for ${second}; drag for many. The right button gives ${second}.`,
    (has("cell") || has("corner")) && "[Space] uses the tool at the cursor.",
    has("edge") && `With Line, drag from ${loop === "corners" ? "dot to dot" : "cell to cell"}, or click between two. The right button gives a cross.`,
    has("edge") && "[Shift] with an arrow draws on that side of the cursor.",
    layers.visit && "On/off notes whether the loop visits a cell.",
    hasDigits && `Select a cell${layers.letter ? " or a letter" : ""} and type a digit; with [Shift] or Pencil it is pencilled.`,
    hasDigits && "One pencil mark is only a note. Two or more say that no other digit is possible there.",
    `With ${selector}, or with [Ctrl] held, a click only selects and a drag pans. Two fingers pan and zoom.`,
    "Arrows move, [T] takes the next tool, [Delete] clears, [Ctrl+Z] undoes, [Ctrl+Y] redoes.",
    "[H] hint, [,] and [.] step through it, [C] check, [W] why, [Esc] stops or closes.",
  ].filter(Boolean);
}

export function showHelp(picture, tools) {
  const keyed = (line) => line.split(/\[(.+?)\]/).map((part, index) => (index % 2 ? make("kbd", {}, part) : part));
  byId("help").replaceChildren(...lines(picture, tools).map((line) => make("li", {}, ...keyed(line))));
}
