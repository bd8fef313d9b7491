// A text box that completes titles, after the ARIA combobox pattern.

import { get, latest } from "./api.js";
import { fill, h, newId } from "./dom.js";

export function titleBox(label, { value = "", placeholder, required = true, onpick } = {}) {
  const id = newId();
  const list = h("ul.completions", { id: `${id}-list`, role: "listbox", "aria-label": "Titles", hidden: true });
  const input = h("input", {
    id,
    value,
    placeholder,
    required,
    type: "text",
    dir: "auto",
    role: "combobox",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-autocomplete": "list",
    "aria-expanded": false,
    "aria-controls": list.id,
    oninput: complete,
    onkeydown,
    onblur: close,
  });
  const nextSignal = latest();
  let titles = [];
  let active = -1;

  async function complete() {
    activate(-1);
    if (!input.value.trim()) return close();
    try {
      offer(await get("titles", { prefix: input.value, limit: 8 }, nextSignal()));
    } catch (error) {
      // Submitting the form will say what is wrong.
      if (error.name !== "AbortError") close();
    }
  }

  function offer(found) {
    titles = found;
    fill(list, titles.map((title, at) => h("li", { id: `${id}-${at}`, role: "option", onclick: () => pick(title) }, title)));
    list.hidden = !titles.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((option, place) => (option.ariaSelected = String(place === at)));
    if (at < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${id}-${at}`);
  }

  function close() {
    nextSignal();
    offer([]);
  }

  function pick(title) {
    input.value = title;
    close();
    onpick?.(title);
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (!titles.length) return complete();
      activate(event.key === "ArrowDown" ? (active + 1) % titles.length : (active > 0 ? active : titles.length) - 1);
    } else if (event.key === "Tab" && active >= 0) {
      pick(titles[active]);
    } else if (event.key === "Enter" && (active >= 0 || (onpick && input.value.trim()))) {
      event.preventDefault();
      pick(titles[active] ?? input.value);
    } else if (event.key === "Escape" || event.key === "Enter") {
      close();
    }
  }

  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would lose the focus first
  return { input, node: h("div.title-box", {}, h("label", { for: id }, label), input, list) };
}
