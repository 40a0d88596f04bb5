// Questions for the engine, and the wait for those that take solving.

import { button, byId, make } from "./dom.js";
import { send } from "./engine.js";

const PATIENCE = 300; // Milliseconds of waiting that need no remark.

/** The question that is being waited for: its text, and the means to call it off. */
let waiting = null;

/** The engine's own words for why it has no answer. */
export class Refusal extends Error {}

export async function ask(name, fields, options) {
  const answer = await send(name, fields, options);
  if (answer.error) throw new Refusal(`Sorry: ${answer.error.replace(/\.$/, "")}.`);
  return answer;
}

/** Call off the wait. Returns whether there was one. */
export function stop() {
  const stopped = waiting;
  waiting = null;
  stopped?.controller.abort();
  stopped?.remark.remove();
  return Boolean(stopped);
}

/** Ask, and show the wait. The promise gives null if it is called off, or if the same question is out already. */
export async function think(name, fields) {
  const key = JSON.stringify([name, fields]);
  if (waiting?.key === key) return null; // An impatient second press must not start the work again.
  stop();
  const [label, bar] = [make("span", { role: "status" }, "Thinking…"), make("progress", { ariaLabel: "Progress" })];
  const remark = make("div", { id: "waiting" }, label, bar, button("Stop", stop));
  const own = (waiting = { key, remark, controller: new AbortController() });
  const { signal } = own.controller;
  const place = () => (byId("chooser").open ? byId("chooser-note") : byId("notes"));
  setTimeout(() => waiting === own && place().prepend(remark), PATIENCE);
  function onProgress({ stage, done, total }) {
    label.textContent = total ? `${stage}: ${done} of ${total}` : `${stage}…`;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }
  try {
    const answer = await ask(name, fields, { signal, onProgress });
    return signal.aborted ? null : answer;
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  } finally {
    remark.remove();
    if (waiting === own) waiting = null;
  }
}
