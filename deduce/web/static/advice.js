// The panel in which the tutor speaks, and the work that it waits for.

import { ask } from "./api.js";
import { button, byId } from "./dom.js";
import { markNames } from "./pointing.js";

const PATIENCE = 300; // Milliseconds of waiting that need no remark.

let waiting = null;
/** The question that is out, as text. */
let asked = null;

export function say(title, text, offers = [], isAlarm = false) {
  byId("advice").hidden = false;
  byId("advice").classList.toggle("alarm", isAlarm);
  byId("advice-title").textContent = title;
  byId("advice-text").textContent = text;
  byId("offers").replaceChildren(...offers);
  markNames(byId("advice-text"));
  byId("advice").scrollIntoView({ block: "nearest" });
}

/** Drop what was said, and any question still out: its answer would be about other marks. */
export function hush() {
  waiting?.abort();
  byId("advice").hidden = true;
}

/** Ask for something that takes solving. The promise gives null if the wait is called off. */
export async function think(name, question) {
  const key = JSON.stringify([name, question]);
  if (key === asked && !waiting.signal.aborted) return null; // An impatient second press must not start the work again.
  waiting?.abort();
  asked = key;
  const { signal } = (waiting = new AbortController());
  const remark = () => signal.aborted || say("Thinking", "This one takes some work…", [button("Stop", hush)]);
  const timer = setTimeout(remark, PATIENCE);
  try {
    return await ask(name, question, signal);
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(timer);
    if (!signal.aborted) asked = null;
  }
}
