// The panel in which the tutor speaks. A long argument is a series of frames, each with its picture.

import { byId } from "./dom.js";
import { markNames } from "./pointing.js";

/** Moves through the frames on show. */
let turn = () => {};

/** `tone` is "alarm", "success" or nothing. */
export function say(title, text, { offers = [], tone = "" } = {}) {
  Object.assign(byId("advice"), { hidden: false, className: tone });
  byId("advice-title").textContent = title;
  byId("offers").replaceChildren(...offers);
  byId("stepper").hidden = true;
  turn = () => {};
  write(text);
}

/** Like `say`, a frame at a time. `show` is given each frame, and whether it is the last. */
export function narrate(title, frames, show, options) {
  let place = 0;
  say(title, "", options);
  byId("stepper").hidden = frames.length < 2;
  turn = (by) => {
    if (!frames[place + by]) return;
    place += by;
    byId("place").textContent = `${place + 1} of ${frames.length}`;
    byId("earlier").disabled = !place;
    byId("later").disabled = place === frames.length - 1;
    write(frames[place].text);
    show(frames[place], place === frames.length - 1);
  };
  turn(0);
}

export const step = (by) => turn(by);

export function hush() {
  byId("advice").hidden = true;
  turn = () => {};
}

function write(text) {
  byId("advice-text").textContent = text;
  markNames(byId("advice-text"));
  byId("notes").scrollTop = 0;
}
