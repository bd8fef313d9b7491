// Choosing a game: two titles and the house rules.

import { get } from "./api.js";
import { announce, button, fill, h } from "./dom.js";
import { rulesOf, rulesPanel } from "./rules.js";
import { problem } from "./states.js";
import { titleBox } from "./title-box.js";

const LENGTHS = [3, 2, 1];

/** `submit(game)` takes a chosen game. With `eager`, a swap, a draw or a changed rule submits it too. */
export function gameForm({ wiki, query, signal }, action, submit, { eager = false } = {}) {
  const rules = rulesOf(query);
  const boxes = {
    start: titleBox("From", { value: query.get("start") ?? "", placeholder: "A page to start on" }),
    goal: titleBox("To", { value: query.get("goal") ?? "", placeholder: "A page to reach" }),
  };
  const trouble = h("div");
  const game = () => ({ start: boxes.start.input.value, goal: boxes.goal.input.value, ...rules });
  const changed = () => eager && game().start && game().goal && submit(game());

  function name(titles) {
    for (const [end, box] of Object.entries(boxes)) box.input.value = titles[end] ?? box.input.value;
  }

  function swap() {
    name({ start: game().goal, goal: game().start });
    changed();
  }

  async function draw() {
    try {
      name(await randomGame(rules, signal));
      fill(trouble);
      announce(`From ${game().start} to ${game().goal}.`);
      changed();
    } catch (error) {
      if (error.name !== "AbortError") fill(trouble, problem(error, { retry: draw }));
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    submit(game());
  }

  const node = h("form.game-form", { onsubmit },
    h("div.ends", {}, boxes.start.node, button("⇄", swap, ".swap", { "aria-label": "Swap", title: "Swap" }), boxes.goal.node),
    h("div.row.go", {}, h("button.primary", {}, action), button("Random", draw)),
    rulesPanel(wiki, rules, changed),
    trouble,
  );
  function correct(end, title) {
    name({ [end]: title });
    submit(game());
  }
  return { node, name, correct };
}

/** Three clicks apart, or fewer where the wiki is too small for that. */
export async function randomGame(rules, signal) {
  for (const clicks of LENGTHS) {
    try {
      return await get("challenge", { ...rules, clicks }, signal);
    } catch (error) {
      if (error.kind !== "bad_input" || clicks === LENGTHS.at(-1)) throw error;
    }
  }
}
