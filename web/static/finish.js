// The end of a game: the player's path beside the learned player's and the shortest.

import { address, get } from "./api.js";
import { announce, button, counted, h } from "./dom.js";
import { randomGame } from "./game-form.js";
import { go } from "./navigation.js";
import { rulesOf } from "./rules.js";
import { notice, show } from "./states.js";

export async function finish({ game, moves, hints }, path, { query, signal }) {
  const rules = rulesOf(query);
  const verdict = await get("check", { ...rules, title: path }, signal);
  const again = h("a.button", { href: address("/play", game) }, "Play it again");
  if (!verdict.legal) return notice("That route does not count", h("p", {}, verdict.illegal_step.reason), h("p.row", {}, again));

  const learned = h("div");
  show(learned, "Playing…", async () => {
    const solution = await get("solve", { ...game, algorithm: "greedy" }, signal);
    return solution.path ? ladder(solution.path, solution.clicks, path) : h("p", {}, solution.reason);
  });
  const drawing = h("div");
  const another = () =>
    show(drawing, "Drawing a game…", async () => {
      const { start, goal } = await randomGame(rules, signal);
      go(address("/play", { start, goal, ...rules }));
    });
  const excess = moves.length - verdict.shortest;
  const heading = `You reached ${game.goal} in ${counted(moves.length, "click")}`;
  announce(heading);
  return [
    h("div.intro", {},
      h("h1", {}, heading),
      h("p", {},
        excess ? `It can be done in ${verdict.shortest}.` : "It cannot be done in fewer.",
        hints > 0 && ` You took ${counted(hints, "hint")}.`,
      ),
    ),
    h("div.players", {},
      column("You", ladder(path, moves.length, path)),
      column("The learned player", learned),
      column("The shortest", ladder(excess ? verdict.shortest_path : path, verdict.shortest, path)),
    ),
    h("p.row", {}, button("Another game", another, ".primary"), again, h("a.button", { href: address("/route", game) }, "See all shortest paths")),
    drawing,
  ];
}

const column = (name, content) => h("section.player", { "aria-label": name }, h("h2.label", {}, name), content);

/** The pages that are on the player's own path are filled in. */
function ladder(path, clicks, own) {
  const wasted = clicks - (path.length - 1);
  return [
    h("p.figure", {}, h("strong", {}, clicks), clicks === 1 ? " click" : " clicks", wasted > 0 && `, ${wasted} on detours`),
    h("ol.ladder", {}, path.map((title) => h(own.includes(title) ? "li.own" : "li", {}, h("bdi", {}, title)))),
  ];
}
