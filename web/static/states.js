// What is shown while an answer is awaited, and when there is none.

import { button, fill, h } from "./dom.js";

const HEADINGS = {
  unknown_title: "No such page",
  bad_input: "That will not work",
  no_wiki: "No wiki yet",
  database_down: "The database is down",
  server_down: "wikihop has stopped",
  not_ready: "Not ready yet",
};

export const loading = (words) => h("p.loading", { role: "status" }, h("span.hopper"), words);

export const notice = (heading, ...content) => h("section.notice", {}, h("h2", {}, heading), content);

export function copyButton(label, text, kind) {
  const control = button(label, copy, kind, { "aria-live": "polite" });
  async function copy() {
    control.textContent = await navigator.clipboard.writeText(text()).then(() => "Copied", () => "Could not copy");
    setTimeout(() => (control.textContent = label), 1600);
  }
  return control;
}

/** `retry` asks again. `correct(parameter, title)` takes one of the nearest titles. */
export function problem(error, { retry, correct } = {}) {
  const { kind, parameter, nearest = [] } = error;
  const inputIsBad = kind === "unknown_title" || kind === "bad_input";
  const choices = correct && ["start", "goal", "title"].includes(parameter) ? nearest : [];
  const message = choices.length ? error.message.replace(/ Nearest: .*$/, "") : error.message;
  // A message about the user's own words may hold backticks that mark no command.
  const parts = inputIsBad ? [message] : message.split("`");
  const command = parts[1];
  const panel = notice(
    command?.startsWith("wikihop train") ? "A model needs training" : HEADINGS[kind] ?? "Something went wrong",
    h("p", {}, parts.map((part, at) => (at % 2 ? h("code", {}, part) : part))),
    choices.length > 0 &&
      h("p.row", {}, "Did you mean", choices.map((title) => button(title, () => correct(parameter, title), ".chip"))),
    !inputIsBad &&
      h("p.row", {}, retry && button("Try again", retry, ".primary"), command && copyButton("Copy the command", () => command)),
  );
  panel.setAttribute("role", "alert");
  return panel;
}

/** Fill `place` with what `work` makes, or with why it could not. Gives whether it worked. */
export async function show(place, words, work, remedies = {}) {
  // What is there stays for a moment, so that a quick answer does not make the page jump.
  const slow = setTimeout(() => fill(place, loading(words)), place.hasChildNodes() ? 250 : 0);
  try {
    fill(place, await work());
    return true;
  } catch (error) {
    if (error.name === "AbortError") return false;
    if (!error.kind) reportError(error);
    fill(place, problem(error, { retry: () => show(place, words, work, remedies), ...remedies }));
    return false;
  } finally {
    clearTimeout(slow);
  }
}
