export const byId = (id) => document.getElementById(id);

/** An element. Strings among the children are always text, never markup. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick) => make("button", { onclick }, label);
