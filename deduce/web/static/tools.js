// The tools that a puzzle's layers call for. Each click moves a place on to the next mark of a tool's cycle.

import { same } from "./game.js";

export const digitsOf = (values = []) => values.filter(Number.isInteger);

const titled = (word) => word[0].toUpperCase() + word.slice(1);

/** A tool's `anchor` says where it marks, and its `prefix` how those marks are named. */
export function toolsFor({ layers, notation }) {
  const writing = [{ label: "Digit" }, { label: "Pencil", isPencil: true }];
  const tools = [];
  for (const kind of Object.keys(layers)) {
    const { anchor, prefix } = notation[kind];
    if (anchor === "outside") continue;
    tools.push(...layerTools(kind, layers[kind], notation[kind]).map((tool) => ({ ...tool, anchor, prefix })));
  }
  return digitsOf(layers.cell).length ? [...writing, ...tools] : layers.letter ? [...tools, ...writing] : tools;
}

/** The first tool cycles through a layer's marks, answers before notes. Each of the others makes just its own. */
function layerTools(kind, values, { symbols, blank }) {
  const named = values.filter((value) => value in symbols);
  if (kind === "visit") return [{ label: "On/off", cycle: [["on"], ["off"]] }];
  const marks = named
    .sort((one, other) => blank.includes(one) - blank.includes(other))
    .map((value) => [titled(kind === "cell" || kind === "segment" ? symbols[value] : value), [value]]);
  if (named.length && digitsOf(values).length) marks.push(["Dot", digitsOf(values)]);
  return marks.map(([label, mark], index) =>
    index ? { label, cycle: [mark], opposite: marks[0][1] } : { label, cycle: marks.map(([, each]) => each) },
  );
}

/** The mark that a click leaves at a place: the next that the print allows, or none. */
export function nextMark(game, name, { cycle, opposite }, isSecondary) {
  const marks = (isSecondary ? [opposite ?? cycle.at(-1)] : cycle).filter((values) => game.allows(name, values));
  return marks[marks.findIndex((values) => same(values, game.marks[name])) + 1] ?? null;
}

/** The mark once a digit is written, or pencilled in or out. */
export function withDigit(mark = [], layer, digit, isPencil) {
  if (!isPencil) return same(mark, [digit]) ? null : [digit];
  const pencilled = same(digitsOf(mark), digitsOf(layer)) || !digitsOf(mark).length ? [] : mark;
  const left = layer.filter((value) => pencilled.includes(value) !== (value === digit));
  return left.length === 1 ? [left[0], left[0]] : left; // Listed twice, a lone candidate is still drawn in pencil.
}
