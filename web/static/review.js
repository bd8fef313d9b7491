// Going through suggestions: the text with each one marked, beside the list where each is accepted or refused.

import { latest, post } from "./api.js";
import { article } from "./article.js";
import { announce, button, counted, fill, h, marked, outside, slicer } from "./dom.js";
import { note } from "./navigation.js";
import { copyButton, problem, show } from "./states.js";

/** All suggestions from this score up are fetched at once, so that moving the threshold needs no request. */
export const LOWEST = 0.01;

/** The source is `{page}` or `{draft}`. */
export function review(links, { page, draft }, { wiki, query, signal }) {
  const items = links.map((link) => ({ ...link, choice: null }));
  const usual = wiki.models.hypertext?.threshold ?? 0.5;
  let threshold = Math.min(1, Math.max(LOWEST, Number(query.get("threshold")) || usual));
  const [tally, level, output, trouble] = [h("h2"), h("output", { for: "threshold" }), h("div.output"), h("div")];
  const empty = h("p.quiet");
  const nextSignal = latest(signal);
  const visible = (item) => item.choice === "accepted" || item.choice === "never" || item.score >= threshold;

  function mark(item, words) {
    const onclick = () => {
      if (!visible(item)) return;
      item.card.scrollIntoView({ block: "nearest" });
      item.accept.focus({ preventScroll: true });
    };
    return (item.mark = h("span.proposal", { onclick }, words));
  }

  function card(item) {
    const toggle = (choice) => () => decide([item], item.choice === choice ? null : choice);
    const point = (on) => () => item.mark?.classList.toggle("pointed", on);
    const name = `${item.anchor} → ${item.target}`;
    item.accept = button("Accept", toggle("accepted"), ".accept");
    item.refuse = button("Refuse", toggle("refused"), ".refuse");
    item.actions = h("div.row", {},
      item.accept,
      item.refuse,
      button("Never suggest", () => never(item), ".plain", { title: `Never link “${item.anchor}” to ${item.target}` }),
    );
    const events = { onmouseenter: point(true), onmouseleave: point(false), onfocusin: point(true), onfocusout: point(false) };
    return (item.card = h("li.card", { "aria-label": name, ...events },
      h("p.target", {}, h("bdi", {}, item.target), h("span.score", { title: "The model’s score" }, item.score.toFixed(2))),
      h("p.context", { lang: wiki.language, dir: "auto" }, excerpt(item)),
      item.actions,
    ));
  }

  async function never(item) {
    try {
      const { file } = await post("never", { target: item.target, anchor: item.anchor }, signal);
      fill(item.actions, h("p.quiet", { tabindex: -1 }, `Never again. To undo it, edit ${file} in the workspace.`)).firstChild.focus();
      fill(trouble);
      decide([item], "never");
    } catch (error) {
      if (error.name !== "AbortError") fill(trouble, problem(error, { retry: () => never(item) }));
    }
  }

  function decide(chosen, choice) {
    for (const item of chosen) item.choice = choice;
    paint();
    const accepted = items.filter((item) => item.choice === "accepted");
    const signal = nextSignal();
    if (!accepted.length) fill(output);
    else if (page) fill(output, checklist(accepted, page));
    else show(output, "Putting the links in…", () => wikitext(accepted, draft, signal));
  }

  function paint() {
    for (const item of items) {
      item.card.hidden = !visible(item);
      item.card.dataset.state = visible(item) ? (item.choice ?? "open") : "below";
      if (item.mark) item.mark.dataset.state = item.card.dataset.state;
      if (item.mark) item.mark.title = visible(item) ? `→ ${item.target}` : "";
      item.accept.ariaPressed = String(item.choice === "accepted");
      item.refuse.ariaPressed = String(item.choice === "refused");
    }
    const shown = items.filter(visible);
    fill(tally, counted(shown.length, "suggestion"));
    fill(level, threshold.toFixed(2));
    fill(empty, !shown.length && (items.length ? `Lower the threshold to see ${counted(items.length, "weaker one")}.` : "The model finds nothing to link here."));
    acceptAll.textContent = shown.some((item) => item.choice) ? "Accept the rest" : "Accept all";
    acceptAll.disabled = !shown.some((item) => !item.choice);
  }

  const acceptAll = button("", () => decide(items.filter((item) => visible(item) && !item.choice), "accepted"));
  const slider = h("input", {
    id: "threshold", type: "range", min: LOWEST, max: 1, step: 0.01, value: threshold,
    oninput() {
      threshold = slider.valueAsNumber;
      paint();
    },
    onchange: () => note("threshold", [slider.value]),
  });
  const made = (page?.links ?? []).filter((link) => link.start !== null).map((link) => ({ ...link, made: true }));
  const wrap = (span, words) => (span.made ? h("span.made", { title: `Links to ${span.target} already` }, words) : mark(span, words));
  const text = article(page ?? { text: draft }, [...items, ...made], wrap, wiki.language).node;
  const cards = h("ol.cards", {}, items.map(card));
  paint();
  announce(tally.textContent);
  return h("div.review", {},
    h("section.panel", { "aria-label": "Suggestions" },
      h("div.headline", {}, tally, acceptAll),
      h("div.threshold", {}, h("label", { for: "threshold" }, "Threshold"), slider, level),
      trouble,
      empty,
      cards,
      output,
    ),
    h(page ? "article.sheet" : "article.sheet.source", {}, page && h("h2.page-title", { dir: "auto" }, page.title), text),
  );
}

/** The words with a little of their sentence on each side. */
function excerpt({ context, context_start, anchor }) {
  const [before, words, after] = marked(context, context_start, anchor);
  const [lead, tail] = [slicer(before), slicer(after)];
  return [
    lead.size > 50 ? `…${lead(-45).replace(/^\S{0,15}\s/, "")}` : before,
    words,
    tail.size > 50 ? `${tail(0, 45).replace(/\s\S{0,15}$/, "")}…` : after,
  ];
}

async function wikitext(accepted, text, signal) {
  const links = accepted.map(({ target, start, end }) => ({ target, start, end }));
  const { wikitext } = await post("wikitext", { text, links }, signal);
  return h("div.outcome", {},
    h("p.quiet", {}, `With ${counted(accepted.length, "new link")}:`),
    h("textarea", { readonly: true, rows: 3, "aria-label": "The draft with its links" }, wikitext),
    copyButton("Copy the wikitext", () => wikitext, ".primary"),
  );
}

/** A stored page is plain text, and pasting that would wipe the article's templates. So only the links are given. */
function checklist(accepted, page) {
  const lines = accepted.map(({ target, anchor }) => (target === anchor ? `[[${target}]]` : `[[${target}|${anchor}]]`)).join("\n");
  return h("div.outcome", {},
    h("p.quiet", {}, "To have the links put in for you, paste the page’s wikitext as ", h("a", { href: "/suggest?draft=true" }, "a draft"), "."),
    h("p.row", {}, copyButton(`Copy ${counted(accepted.length, "link")}`, () => lines, ".primary"), outside(page.url, "Open the page")),
  );
}
