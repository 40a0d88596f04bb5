// Steps through the page. It shares one module with pointing.js and reel.js.

const [player, back, next, inside, position] = ["player", "back", "next", "inside", "position"].map((id) =>
  document.getElementById(id),
);
const article = document.querySelector("article");
const svg = prepare(player.querySelector("#board svg"));
// The index of a stop is its frame on the reel. The first is the puzzle itself.
const stops = [document.querySelector("header"), ...article.querySelectorAll("[data-stop]")];
const loading = unpack(document.getElementById("reel").textContent);
let current = 0;

const isFolded = (stop) => Boolean(stop.closest("details:not([open])"));
const stopsIn = (element) => [...element.querySelectorAll("[data-stop]")];
const casesAt = (stop) => [...stop.parentElement.querySelectorAll(":scope > details")];
const numberOf = (stop) => Number(stop.dataset.stop || stop.closest(".step").id.replace("step-", ""));

/** The frame of a passage's own sentence, rather than of one inside its what-if. */
function frameOf(passage) {
  const own = passage.querySelector(":scope > [data-stop], :scope > p > [data-stop]");
  return stops.indexOf(own ?? passage);
}

/** "step-12", or "step-12.3" for the third stop inside that step's what-if. */
function anchorOf(stop) {
  const step = stop.closest(".step");
  if (!step) return "";
  return stop.closest("details") ? `${step.id}.${stopsIn(step).indexOf(stop) + 1}` : `step-${numberOf(stop)}`;
}

/** Steps that share a sentence share the anchor of the first. */
function frameAt(hash) {
  const [, number, link] = hash.match(/^#step-(\d+)(?:\.(\d+))?$/) ?? [];
  const stop = stops.findLast((each) => each.matches(".step *:not(details *)") && numberOf(each) <= Number(number));
  return stop ? stops.indexOf(stopsIn(stop.closest(".step"))[link - 1] ?? stop) : 0;
}

function neighbour(way) {
  let frame = current + way;
  while (stops[frame] && isFolded(stops[frame])) frame += way;
  return stops[frame] ? frame : current;
}

async function go(frame, scroll = true) {
  current = frame;
  const stop = stops[frame];
  while (isFolded(stop)) stop.closest("details:not([open])").open = true;
  const passage = stop.closest("span, li, .step") ?? stop;
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  passage.setAttribute("aria-current", "step");
  showControls(stop);
  if (scroll) (passage.querySelector("details[open]") ? stop : passage).scrollIntoView({ block: "nearest" });
  const reel = await loading;
  svg.querySelector(".drawing").innerHTML = markupOf(reel, current);
}

function visit(frame, scroll) {
  go(frame, scroll);
  history.replaceState(null, "", `${location.href.split("#")[0]}#${anchorOf(stops[frame])}`);
}

function showControls(stop) {
  const within = stop.closest("details");
  back.disabled = neighbour(-1) === current;
  next.disabled = neighbour(1) === current;
  position.value = anchorOf(stop).replace("step-", "Step ") || "Start";
  inside.hidden = !within && !casesAt(stop).length;
  inside.textContent = casesAt(stop).length ? "Open what-if" : "Leave what-if";
}

function toggleWhatIf() {
  const cases = casesAt(stops[current]);
  const within = stops[current].closest("details");
  if (cases.length) {
    for (const details of cases) details.open = true;
    enter(cases[0]);
  } else if (within) {
    for (const details of casesAt(within)) details.open = false;
    visit(frameOf(within.parentElement));
  }
}

function enter(details) {
  const first = stopsIn(details).find((stop) => !isFolded(stop));
  if (first) visit(stops.indexOf(first));
}

/** The frame in which the place at a point was settled. A cell that takes no mark is settled with its last segment. */
function settledAt(point, { spots, settled }) {
  const box = nearest({ ...spots.cell, ...spots.letter }, point);
  const direct = settled[nearest(spots.segment, point, CELL / 5)] ?? settled[box];
  if (direct || !spots.cell[box]) return direct;
  const around = Object.keys(spots.segment).filter((name) => nearest({ name: spots.segment[name] }, spots.cell[box]));
  return Math.max(0, ...around.map((name) => settled[name] ?? 0));
}

const KEYS = {
  ArrowLeft: () => visit(neighbour(-1)),
  ArrowRight: () => visit(neighbour(1)),
  Home: () => visit(0),
  End: () => visit(stops.length - 1),
  Enter: toggleWhatIf,
};

addEventListener("keydown", (event) => {
  const isClick = event.key === "Enter" && event.target.closest("a, button, summary");
  if (!KEYS[event.key] || isClick || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (player.contains(event.target)) event.target.blur(); // Or Enter would press that button again.
  KEYS[event.key]();
});
back.addEventListener("click", KEYS.ArrowLeft);
next.addEventListener("click", KEYS.ArrowRight);
inside.addEventListener("click", toggleWhatIf);
addEventListener("hashchange", () => go(frameAt(location.hash)));
addEventListener("beforeprint", () => article.querySelectorAll("details").forEach((details) => (details.open = true)));

article.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  const passage = event.target.closest("span[data-stop], details li, .step");
  if (details) {
    event.preventDefault();
    details.open = !details.open;
    if (details.open) enter(details);
    else visit(frameOf(details.parentElement), false);
  } else if (passage && !event.target.closest("a")) {
    visit(frameOf(passage), false);
  }
});

svg.addEventListener("click", async (event) => {
  const frame = settledAt(pointOf(event, svg), await loading);
  if (frame) visit(frame);
});

for (const details of article.querySelectorAll("details")) details.open = false;
markNames(article);
loading.then(({ spots }) => followNames(document.body, () => ({ svg, spots })));
document.body.classList.add("playing");
player.hidden = false;
go(frameAt(location.hash), Boolean(location.hash));
