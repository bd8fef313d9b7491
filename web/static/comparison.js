// Three players on one game: their clicks, their fetches, and what they read.

import { get } from "./api.js";
import { button, counted, fill, h, number, trail } from "./dom.js";
import { note } from "./navigation.js";
import { loading, problem } from "./states.js";

const PLAYERS = {
  ucs: ["Uniform-cost search", "Blind: it knows only the links that it has fetched."],
  astar: ["A*", "Learned: it also knows every page’s text and link counts."],
  greedy: ["Greedy", "Learned, and moves as a person does: by a link, or back."],
};

export function comparison(game, shortest, open, signal) {
  const results = h("div.players");
  const begin = button("Compare the players", compare);

  function compare() {
    note("compare", [true]);
    const attempts = {};
    const cards = Object.fromEntries(Object.keys(PLAYERS).map((name) => [name, card(name, loading("Playing…"))]));
    const failure = h("div.failure");
    fill(results, Object.values(cards), failure);
    if (document.activeElement === begin) heading.focus({ preventScroll: true });
    begin.remove();
    for (const algorithm of Object.keys(PLAYERS)) {
      get("attempt", { ...game, algorithm }, signal).then(
        (attempt) => {
          attempts[algorithm] = attempt;
          fill(cards[algorithm].lastChild, score(attempt, shortest));
          scale(attempts, cards);
        },
        (error) => {
          if (error.name === "AbortError") return;
          cards[algorithm].remove();
          fill(failure, problem(error, { retry: compare }));
        },
      );
    }
  }

  const heading = h("h2", { tabindex: -1 }, "How much must a player read?");
  if (open) compare();
  return h("section.comparison", {},
    heading,
    h("p.quiet", {}, "The routes above were found with backlinks. These players go forward only, and pay one fetch for each page whose links they read."),
    !open && begin,
    results,
  );
}

function card(algorithm, content) {
  const [name, knows] = PLAYERS[algorithm];
  return h("section.player", { "aria-label": name }, h("h3", {}, name), h("p.quiet", {}, knows), h("div", {}, content));
}

function score({ solution, first_fetched }, shortest) {
  const { path, clicks, fetches, reason } = solution;
  const onRoute = (title) => (path?.includes(title) ? h("mark", {}, title) : title);
  const excess = clicks > shortest ? `, ${clicks - shortest} more than the shortest` : ", the fewest possible";
  return [
    h("p.figure", {}, h("strong", {}, number(fetches)), fetches === 1 ? " page fetched" : " pages fetched"),
    h("div.bar", {}, h("span")),
    path ? [h("p", {}, counted(clicks, "click"), excess), trail(path)] : h("p", {}, reason),
    fetches > 0 &&
      h("details", {},
        h("summary", {}, first_fetched.length < fetches ? `The first ${first_fetched.length} that it read` : "What it read"),
        h("ol.read", { tabindex: 0 }, first_fetched.map((title) => h("li", {}, onRoute(title)))),
      ),
  ];
}

function scale(attempts, cards) {
  const most = Math.max(1, ...Object.values(attempts).map(({ solution }) => solution.fetches));
  for (const [algorithm, { solution }] of Object.entries(attempts)) {
    cards[algorithm].querySelector(".bar span").style.width = `${(100 * solution.fetches) / most}%`;
  }
}
