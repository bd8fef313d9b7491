// The Suggest view: links that a stored page or a draft could have.

import { address, get, latest, post } from "./api.js";
import { fill, h, titleTab } from "./dom.js";
import { go } from "./navigation.js";
import { LOWEST, review } from "./review.js";
import { show } from "./states.js";
import { titleBox } from "./title-box.js";

export function suggest(view) {
  const drafting = view.query.has("draft");
  const tab = (label, href, current) => h("a", { href, "aria-current": current ? "true" : null }, label);
  const result = h("div.result");
  const intro = h(view.query.get("title") && !drafting ? "div.intro.unseen" : "div.intro", {},
    h("h1", {}, "Which words should be links?"),
    h("p", {}, `A model that has learned how ${view.wiki.wiki} links its pages marks what is missing.`),
  );
  return [
    intro,
    h("div.tabs", {}, tab("A stored page", "/suggest", !drafting), tab("A draft", "/suggest?draft=true", drafting)),
    (drafting ? draftForm : pageForm)(view, result, intro),
    result,
  ];
}

function pageForm(view, result) {
  const { query, signal } = view;
  const title = query.get("title");
  const open = (title) => go(address("/suggest", { title }));
  const box = titleBox("Page", { value: title ?? "", placeholder: "A title", onpick: open });
  const work = async () => {
    const [suggestions, page] = await Promise.all([get("suggest", { title, threshold: LOWEST }, signal), get("page", { title }, signal)]);
    titleTab(`Links for ${page.title}`);
    return review(suggestions.links, { page }, view);
  };
  if (title) show(result, "Reading the page…", work, { correct: (_, title) => open(title) });
  else warnIfUntrained(view, result);
  return form(() => open(box.input.value), h("div.row.bottom", {}, box.node, h("button.primary", {}, "Suggest links")));
}

function draftForm(view, result, intro) {
  const nextSignal = latest(view.signal);
  const text = h("textarea", { id: "draft", rows: 9, required: true, dir: "auto", placeholder: "Paste wikitext or plain text", oninput: keep });
  const box = titleBox("Its title, if it has one", { required: false, value: sessionStorage.getItem("draft title") ?? "" });
  const editor = h("details.editor", { open: true },
    h("summary", { hidden: true }, "Edit the draft"),
    h("label", { for: "draft" }, "Draft"),
    text,
    h("div.row.bottom", {}, box.node, h("button.primary", {}, "Suggest links")),
  );
  text.value = sessionStorage.getItem("draft") ?? "";

  // A draft is too long for the address, so the tab keeps it through a reload.
  function keep() {
    try {
      sessionStorage.setItem("draft", text.value);
      sessionStorage.setItem("draft title", box.input.value);
    } catch {
      sessionStorage.removeItem("draft"); // too large, and an older one must not come back in its place
    }
  }

  async function submit() {
    keep();
    const [draft, signal] = [text.value, nextSignal()];
    const work = async () => {
      const { links } = await post("suggest", { text: draft, title: box.input.value || null, threshold: LOWEST }, signal);
      return review(links, { draft }, { ...view, query: new URLSearchParams(location.search), signal });
    };
    fill(result);
    if (await show(result, "Reading the draft…", work, { retry: submit })) {
      intro.classList.add("unseen");
      editor.firstChild.hidden = editor.open = false;
      editor.firstChild.focus();
    }
  }

  warnIfUntrained(view, result);
  return form(submit, editor);
}

function form(submit, content) {
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }
  return h("form", { onsubmit }, content);
}

/** Before the user has typed anything in vain. The server knows why the model is missing. */
function warnIfUntrained({ wiki, signal }, place) {
  const ask = () => post("suggest", { text: "" }, signal).then(() => null);
  if (!wiki.models.hypertext) show(place, "Looking for the model…", ask, { retry: () => go(location.pathname + location.search) });
}
