// The Route view: every shortest path between two pages.

import { address, get, latest } from "./api.js";
import { comparison } from "./comparison.js";
import { announce, button, counted, fill, h, number, titleTab } from "./dom.js";
import { gameForm, randomGame } from "./game-form.js";
import { graph } from "./graph.js";
import { note } from "./navigation.js";
import { Paths } from "./paths.js";
import { rulesOf } from "./rules.js";
import { notice, show } from "./states.js";
import { stepList } from "./steps.js";

const EXAMPLES = 3;

export function route(view) {
  const { wiki, query, signal } = view;
  const result = h("div.result");
  const heading = h("div.intro", {},
    h("h1", {}, "How few clicks apart?"),
    h("p", {}, `Every shortest route between two of the ${number(wiki.articles)} articles in ${wiki.wiki}, and where to click.`),
  );
  const nextSignal = latest(signal);
  const form = gameForm(view, "Find routes", submit, { eager: true });

  // The form stays in place, so that it keeps the focus and its open rules.
  function submit(game) {
    const url = address("/route", game);
    if (url !== location.pathname + location.search) history.pushState(null, "", url);
    search(new URLSearchParams(location.search));
  }

  function search(query) {
    const signal = nextSignal();
    const game = { start: query.get("start"), goal: query.get("goal"), ...rulesOf(query) };
    heading.classList.add("unseen");
    const work = async () => {
      const map = await get("map", game, signal);
      const { start, goal, path } = map.solution;
      titleTab(`${start} → ${goal}`);
      return (path ? found : unfound)(map, { ...game, start, goal }, { wiki, query, signal });
    };
    show(result, "Searching…", work, { correct: form.correct });
  }

  if (query.get("start") && query.get("goal")) search(query);
  else examples(result, nextSignal());
  return [heading, form.node, result];
}

async function examples(place, signal) {
  const draws = await Promise.allSettled(Array.from({ length: EXAMPLES }, () => randomGame({}, signal)));
  const links = new Map(draws.flatMap(({ value }) => (value ? [[`${value.start} → ${value.goal}`, value]] : [])));
  if (signal.aborted || !links.size) return;
  const item = ([words, { start, goal }]) => h("li", {}, h("a", { href: address("/route", { start, goal }) }, words));
  fill(place, h("h2.label", {}, "Or try"), h("ul.examples", {}, [...links].map(item)));
}

function unfound({ solution }, game) {
  announce(`No path. ${solution.reason}`);
  return notice(
    solution.status === "limit" ? "Too far to search" : "No path",
    h("p", {}, solution.reason),
    h("p.row", {}, h("a.button", { href: address("/route", { ...game, start: game.goal, goal: game.start }) }, "Try the other way")),
    h("p.quiet", {}, solution.note),
  );
}

function found(map, game, { wiki, query, signal }) {
  const { clicks, path_count, note: source } = map.solution;
  if (!clicks) return notice("You are there already", h("p", {}, `Both titles lead to ${game.goal}.`));
  const paths = new Paths(map);
  const [steps, position] = [h("div"), h("span.position", { "aria-live": "polite" })];
  const drawing = graph(paths, (page) => choose(paths.through(page, path)), signal);
  const nextSignal = latest(signal);
  let path;

  function choose(chosen) {
    note("via", chosen.slice(1, -1).map((page) => page.title));
    display(chosen);
  }

  function display(chosen) {
    path = chosen;
    drawing.highlight(path);
    fill(position, `Path ${number(paths.indexOf(path) + 1)} of ${number(paths.count)}`);
    const parameters = { ...rulesOf(query), title: path.map((page) => page.title) };
    show(steps, "Reading the pages…", async () => stepList(await get("steps", parameters, nextSignal()), wiki));
  }

  const turn = (by) => () => choose(paths.at((paths.indexOf(path) + by + paths.count) % paths.count));
  const verdict = [counted(clicks, "click"), counted(path_count, "shortest path")];
  display(paths.via(query.getAll("via")) ?? paths.at(0));
  announce(verdict.join(", "));
  return [
    h("div.headline", {},
      h("h2", {}, verdict[0], h("span", {}, `, ${verdict[1]}`)),
      h("a.button", { href: address("/play", game) }, "Play this game"),
    ),
    drawing.node,
    paths.count > 1 &&
      h("p.quiet.caption", {},
        "Choose a page to go through it. Its number is how many of the paths do.",
        !map.complete && ` There are too many to draw: these are the first ${number(paths.count)}.`,
      ),
    h("section", {},
      h("div.headline", {},
        h("h2", {}, "Where to click"),
        paths.count > 1 &&
          h("div.row", {},
            button("‹", turn(-1), ".square", { "aria-label": "Previous path" }),
            position,
            button("›", turn(1), ".square", { "aria-label": "Next path" }),
          ),
      ),
      steps,
      h("p.quiet", {}, source),
    ),
    comparison(game, clicks, query.has("compare"), signal),
  ];
}
