// The tools that a puzzle's layers call for. Each click moves a place on to the next mark of a tool's cycle.

import { same } from "./game.js";
import { digitsOf } from "./pencil.js";

const titled = (word) => word[0].toUpperCase() + word.slice(1);

/** A tool's `anchor` says where it marks, and its `prefix` how those marks are named. One with no anchor selects. */
export function toolsFor({ layers, notation, words, givens, rows, cols }) {
  // A value that the print has settled everywhere, such as a wall among digits, needs no tool.
  const printed = Object.keys(givens).filter((name) => /^r\d+c\d+$/.test(name));
  const isOpen = (value) =>
    printed.length < rows * cols || printed.some((name) => givens[name].length > 1 && givens[name].includes(value));
  const writing = [{ label: "Digit" }, { label: "Pencil", isPencil: true }];
  const marking = Object.keys(layers).flatMap((kind) => {
    const { anchor, prefix } = notation[kind];
    const values = kind === "cell" && digitsOf(layers.cell).length ? layers.cell.filter(isOpen) : layers[kind];
    const tools = anchor === "outside" ? [] : layerTools(kind, values, notation[kind], words);
    return tools.map((tool) => ({ ...tool, anchor, prefix }));
  });
  if (digitsOf(layers.cell).length) return [...writing, ...marking];
  return [...marking, ...(layers.letter ? writing : [{ label: "Select" }])];
}

/** The first tool cycles through a layer's marks, answers before notes. Each of the others makes just its own. */
function layerTools(kind, values, { symbols, blank }, words) {
  if (kind === "visit") return [{ label: "On/off", cycle: [["on"], ["off"]] }];
  const called = (value) => titled((kind === "cell" && words[value]?.[0].replace(/^an? /, "")) || value);
  const marks = values
    .filter((value) => value in symbols)
    .sort((one, other) => blank.includes(one) - blank.includes(other))
    .map((value) => [called(value), [value]]);
  if (marks.length && digitsOf(values).length) marks.push([called(`not ${marks[0][1]}`), digitsOf(values)]);
  return marks.map(([label, mark], index) =>
    index ? { label, cycle: [mark], opposite: marks[0][1] } : { label, cycle: marks.map(([, each]) => each) },
  );
}

/** The mark that a click leaves at a place: the next that the print allows, or none. */
export function nextMark(game, name, { cycle, opposite }, isSecondary) {
  const marks = (isSecondary ? [opposite ?? cycle.at(-1)] : cycle).filter((values) => game.allows(name, values));
  return marks[marks.findIndex((values) => same(values, game.marks[name])) + 1] ?? null;
}
