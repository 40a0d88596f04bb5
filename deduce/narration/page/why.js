// "Why?": which place a press asks about, and the answer, set round the passage that is its direct reason.

const VISIT = "loop:";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Segments take the edge of a cell, or all of it in a genre that marks nothing else. */
function placeAt(point, { spots, claims }, marksCells) {
  const box = nearest({ ...spots.cell, ...spots.letter }, point);
  const own = [box, VISIT + box].find((name) => name in claims) ?? (marksCells ? box : null);
  return nearest(spots.segment, point, own ? CELL / 4 : CELL * 0.6) ?? own ?? box;
}

function spotOf(name, spots) {
  const place = name.replace(VISIT, "");
  return spots.cell[place] ?? spots.segment[place] ?? spots.letter[place];
}

/** The square round a place, or none. */
function ringRound(name, spots) {
  const spot = name && spotOf(name, spots);
  return spot && frameAround(spot, spot, name in spots.segment ? CELL / 4 : CELL / 2);
}

/** A claim may go on, after a colon, to a reason that its passage leaves out. */
const headOf = (says) => says.split(": ")[0];

/** A link for each premise, and the way back if the reader came from somewhere. */
function setAnswer(stop, says, premises, cameFrom) {
  const links = premises.map(([name, [premise, number]]) =>
    number ? element("a", { href: `#why-${name}` }, premise) : element("span", {}, premise),
  );
  const head = headOf(says);
  const rest = says.slice(head.length);
  const answer = element("span", { className: "why answer" }, element("strong", {}, head), rest, ".");
  const grounds = element("span", { className: "why grounds small" }, links.length ? "It rests on:" : "", ...links);
  if (cameFrom) grounds.append(element("button", { onclick: () => history.back() }, `↩ Back to ${cameFrom}`));
  markNames(answer);
  markNames(grounds);
  stop.prepend(answer);
  stop.append(grounds);
  stop.classList.add("asked");
}

function clearAnswer() {
  for (const part of document.querySelectorAll(".why")) part.remove();
  document.querySelector(".asked")?.classList.remove("asked");
}
