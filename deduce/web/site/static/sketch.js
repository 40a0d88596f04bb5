// Draws marks without the engine, from the stencils that came with the puzzle. Lines do not give way to writing here.

import { digitsOf } from "./pencil.js";

export function sketch({ picture, stencils }, { marks, pencil }) {
  const shown = { ...picture.givens, ...marks };
  const parts = [...stencils.print];
  for (const [name, stencil] of Object.entries(stencils.places)) {
    const values = shown[name] ?? [];
    const keys = values.length === 1 ? [...values] : [];
    if (values.length > 1 && values.every(Number.isInteger)) keys.push("dot");
    if (values.length !== 1) {
      const digits = digitsOf(values);
      const isListed = digits.length && stencil.digits.some((digit) => !digits.includes(digit));
      keys.push(...(isListed ? digits : (pencil[name] ?? [])).map((digit) => `pencil ${digit}`));
    }
    keys.push(values.length === 1 && stencil.dark?.includes(values[0]) ? "clue on dark" : "clue");
    parts.push(...keys.flatMap((key) => stencil.parts[key] ?? []));
  }
  const bodies = stencils.inks.map(() => "");
  for (const [ink, body] of parts) bodies[ink] += body;
  return stencils.inks.map(([before, after], ink) => bodies[ink] && before + bodies[ink] + after).join("");
}
