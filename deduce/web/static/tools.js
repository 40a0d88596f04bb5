// The tools that a puzzle's layers call for. Each click moves a place on to the next mark of a tool's cycle.

import { same } from "./game.js";

export const digitsOf = (values = []) => values.filter(Number.isInteger);

export function toolsFor({ cell = [], segment, visit }) {
  const unshaded = cell.filter((value) => value !== "shaded");
  const hasDigits = digitsOf(cell).length > 0;
  const tools = [];
  if (hasDigits) tools.push({ label: "Digit", kind: "digit" }, { label: "Pencil", kind: "pencil" });
  if (cell.includes("shaded")) tools.push(...pair("cell", ["Shade", ["shaded"]], ["Dot", unshaded]));
  if (segment) tools.push(...pair("segment", ["Line", ["line"]], ["Cross", ["cross"]]));
  if (visit) tools.push({ label: "On/off", kind: "visit", cycle: [["on"], ["off"]] });
  return tools;
}

function pair(kind, [label, mark], [otherLabel, otherMark]) {
  return [
    { label, kind, cycle: [mark, otherMark] },
    { label: otherLabel, kind, cycle: [otherMark], opposite: mark },
  ];
}

/** The mark that a click leaves at a place: the next that the print allows, or none. */
export function nextMark(game, name, { cycle, opposite }, isSecondary) {
  const marks = (isSecondary ? [opposite ?? cycle.at(-1)] : cycle).filter((values) => game.allows(name, values));
  return marks[marks.findIndex((values) => same(values, game.marks[name])) + 1] ?? null;
}

/** The mark once a digit is written, or pencilled in or out. */
export function withDigit(mark = [], layer, digit, isPencil) {
  if (!isPencil) return same(mark, [digit]) ? null : [digit];
  const pencilled = same(digitsOf(mark), digitsOf(layer)) || same(mark, ["shaded"]) ? [] : mark;
  const left = layer.filter((value) => pencilled.includes(value) !== (value === digit));
  return left.length === 1 ? [left[0], left[0]] : left; // Listed twice, a lone candidate is still drawn in pencil.
}
