// Everything is built from nodes, never from HTML, so a wiki's text stays text.

export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const svg = tag === "svg" || tag === "path";
  const node = svg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

export const button = (label, onclick, kind = "", attributes = {}) =>
  h(`button${kind}`, { type: "button", onclick, ...attributes }, label);

export const outside = (url, ...label) =>
  /^https?:/i.test(url ?? "") && h("a", { href: url, target: "_blank", rel: "noreferrer" }, label, " ↗");

let ids = 0;
export const newId = () => `id${++ids}`;

export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun, plural = `${noun}s`) => `${number(value)} ${value === 1 ? noun : plural}`;

export const announce = (words) => fill(document.getElementById("announcer"), words);

export function titleTab(words) {
  document.title = `${words} · wikihop`;
}

/** The API counts code points, where JavaScript's strings count UTF-16 units. */
export function slicer(text) {
  const points = Array.from(text);
  return Object.assign((start, end) => points.slice(start, end).join(""), { size: points.length });
}

/** A sentence with some of its words marked. */
export function marked(sentence, start, words) {
  const slice = slicer(sentence);
  const end = start + slicer(words).size;
  return [slice(0, start), h("mark", {}, slice(start, end)), slice(end)];
}

export const trail = (titles) => h("ol.trail", {}, titles.map((title) => h("li", {}, h("bdi", {}, title))));
