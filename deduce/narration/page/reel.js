// The pictures of the steps, drawn in advance and packed by drawing/reel.py.

export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export function markupOf({ inks, parts, frames }, frame) {
  const shown = new Uint8Array(parts.length);
  for (const changes of frames.slice(0, frame + 1)) {
    for (const part of changes) shown[part] ^= 1;
  }
  const bodies = inks.map(() => "");
  parts.forEach(([ink, body], part) => {
    if (shown[part]) bodies[ink] += body;
  });
  return inks.map(([before, after], ink) => bodies[ink] && before + bodies[ink] + after).join("");
}
