// The Play view. The address lists the moves: a title for a click, and an empty one for a step back.

import { address, get } from "./api.js";
import { article } from "./article.js";
import { announce, button, counted, h, titleTab, trail } from "./dom.js";
import { finish } from "./finish.js";
import { gameForm } from "./game-form.js";
import { go, note } from "./navigation.js";
import { ruleWords, rulesOf } from "./rules.js";
import { notice, problem, show } from "./states.js";

const BACK = "";
const LONG_TEXT = 1500;
const MOST_VISITED = 200;
let last;

export async function play(view) {
  const { query, signal, returning } = view;
  if (!query.get("start") || !query.get("goal")) return setup(view);
  const rules = rulesOf(query);
  let best;
  try {
    best = await get("solve", { start: query.get("start"), goal: query.get("goal"), ...rules }, signal);
  } catch (error) {
    if (error.kind !== "unknown_title" && error.kind !== "bad_input") throw error;
    return setup(view, (correct) => problem(error, { correct }));
  }
  if (!best.path) return setup(view, () => notice("This game cannot be won", h("p", {}, best.reason)));
  if (!best.clicks) return setup(view, () => notice("You are there already", h("p", {}, `Both titles lead to ${best.goal}.`)));

  const game = { start: best.start, goal: best.goal, ...rules };
  const state = { game, moves: query.getAll("move"), hints: Number(query.get("hints")) || 0 };
  if (returning) chargeForGoingBack(state);
  last = state;
  titleTab(`Play ${game.start} → ${game.goal}`);
  const path = pathOf(state);
  return path.at(-1) === game.goal ? finish(state, path, view) : turn(state, path, view);
}

function setup(view, trouble) {
  last = null;
  const form = gameForm(view, "Start playing", (game) => go(address("/play", game)));
  return [
    h("div.intro", {},
      h("h1", {}, "Get there by links alone"),
      h("p", {}, "Click from one page to the other in as few clicks as you can. Going back costs a click too."),
    ),
    form.node,
    trouble?.(form.correct),
  ];
}

function pathOf({ game, moves }) {
  const path = [game.start];
  for (const move of moves) {
    if (move !== BACK) path.push(move);
    else if (path.length > 1) path.pop();
  }
  return path;
}

/** The browser's back button is the game's too, so it undoes no click. */
function chargeForGoingBack(state) {
  if (!last || address("", last.game) !== address("", state.game)) return;
  const [was, now] = [pathOf(last), pathOf(state)];
  if (was.at(-1) === state.game.goal || !now.every((title, at) => title === was[at])) return;
  Object.assign(state, { hints: last.hints, moves: [...last.moves, ...was.slice(now.length).map(() => BACK)] });
  note("move", state.moves);
  note("hints", state.hints ? [state.hints] : []);
}

async function turn(state, path, { wiki, query, signal }) {
  const { game, moves } = state;
  const [title, rules] = [path.at(-1), rulesOf(query)];
  const here = { title, goal: game.goal, ...rules };
  const [page, legal] = await Promise.all([get("page", { title }, signal), get("moves", here, signal).then((titles) => new Set(titles))]);
  const after = (move) => address("/play", { ...game, hints: state.hints || null, move: [...moves, move] });
  const visited = new Set([game.start, ...moves]);

  const anchors = [];
  function link(target, words) {
    const kind = target === game.goal ? ".goal" : visited.has(target) ? ".seen" : "";
    const node = h(`a${kind}`, { href: after(target), title: words === target ? null : target }, words);
    anchors.push([target, node]);
    return node;
  }

  const allowed = ({ target, origin }) => legal.has(target) && (!rules.origin.length || rules.origin.includes(origin));
  const inText = page.links.filter((each) => each.start !== null && each.exists && each.target !== page.title);
  const wrap = (each, words) => (allowed(each) ? link(each.target, words) : h("span.banned", { title: "Against the house rules" }, words));
  const { node: text, placed } = article(page, inText, wrap, wiki.language);
  const clickable = new Set([...placed].filter(allowed).map((each) => each.target));
  const others = [...legal].filter((target) => !clickable.has(target));

  const advice = h("div.advice");
  const hint = () =>
    show(advice, "Thinking…", async () => {
      const hints = await get("hint", { ...here, visited: [...visited].slice(-MOST_VISITED) }, signal);
      if (!advice.dataset.counted) note("hints", [(advice.dataset.counted = ++state.hints)]);
      for (const [target, node] of anchors) {
        node.href = after(target);
        node.classList.toggle("hinted", target === hints[0]?.title);
      }
      announce(hints.length ? `The model would click ${hints[0].title}.` : "The model would go back.");
      if (!hints.length) return h("p", {}, "There is no new link here. The model would go back.");
      const chips = hints.map(({ title }) => h("a.chip", { href: after(title) }, title));
      return h("p.row", {}, "The model would click", chips[0], chips.length > 1 && ["or else", chips.slice(1)]);
    });

  const describeGoal = () =>
    show(advice, "Reading…", async () => {
      const { text } = await get("page", { title: game.goal }, signal);
      // Captions and infoboxes may come before the first paragraph.
      const lead = text.split("\n").find((line) => line.length > 80 && /\p{Sentence_Terminal}$/u.test(line)) ?? text;
      return h("p.lead", { lang: wiki.language, dir: "auto" }, lead.slice(0, 1000) || "That page has no text.");
    });

  const list = h("section.other-links", {},
    h("h2.label", {}, clickable.size ? "More links on this page" : "Links on this page"),
    h("ul", {}, others.map((target) => h("li", {}, link(target, target)))),
  );
  announce(`${page.title}. ${counted(moves.length, "click")} so far.`);
  return [
    h("div.scoreboard", {},
      h("div.row", {},
        h("p.aim", {}, h("span.label", {}, "Reach"), button(h("bdi", {}, game.goal), describeGoal, ".plain", { title: "What is this page about?" })),
        h("p.clicks", {}, counted(moves.length, "click")),
        h("div.row", {},
          button("← Back", () => go(after(BACK), { replace: true }), "", { disabled: path.length < 2 }),
          button("Hint", hint),
          h("a.button", { href: address("/route", game) }, "Give up"),
        ),
      ),
      advice,
    ),
    h("article.sheet", {},
      path.length > 1 && trail(path),
      ruleWords(rules).length > 0 && h("p.quiet", {}, `House rules: ${ruleWords(rules).join(" · ")}`),
      h("h1", { dir: "auto" }, page.title),
      !legal.size && notice("A dead end", h("p", {}, "No link here can be clicked. Go back.")),
      clickable.size || page.text.length < LONG_TEXT ? text : folded(text),
      others.length > 0 && list,
    ),
  ];
}

/** A text with nothing to click must not stand between the player and the links under it. */
function folded(text) {
  const unfold = button("Read the whole page", () => {
    text.classList.remove("folded");
    text.tabIndex = -1;
    text.focus({ preventScroll: true });
    unfold.remove();
  });
  text.classList.add("folded");
  return [text, unfold];
}
