// House rules. They have the same names in the page's address and in the API.

import { button, counted, fill, h } from "./dom.js";
import { titleBox } from "./title-box.js";

const ORIGINS = {
  prose: "Prose",
  list: "Lists",
  template: "Templates",
  table: "Tables",
  caption: "Captions",
  reference: "References",
  hatnote: "Hatnotes",
};

export const rulesOf = (query) => ({
  no_dates: query.get("no_dates") === "true",
  no_lists: query.get("no_lists") === "true",
  origin: query.getAll("origin"),
  avoid: query.getAll("avoid"),
});

export const ruleWords = ({ no_dates, no_lists, origin, avoid }) =>
  [
    no_dates && "no dates",
    no_lists && "no lists",
    origin.length && `only links from ${origin.map((name) => (ORIGINS[name] ?? name).toLowerCase()).join(", ")}`,
    avoid.length && `avoid ${avoid.length > 2 ? counted(avoid.length, "page") : avoid.join(" and ")}`,
  ].filter(Boolean);

/** It changes `rules` in place, and then calls `onchange`. */
export function rulesPanel(wiki, rules, onchange) {
  const [summary, avoided] = [h("span.quiet"), h("div.row")];
  const tick = (label, checked, set) =>
    h("label.tick", {}, h("input", { type: "checkbox", checked, onchange: (event) => change(() => set(event.target.checked)) }), label);
  const toggled = (list, item, on) => [...list.filter((other) => other !== item), ...(on ? [item] : [])];
  const avoid = (title, on) => change(() => (rules.avoid = toggled(rules.avoid, title, on)));
  const box = titleBox("Pages to avoid", {
    required: false,
    placeholder: "Add a title",
    onpick(title) {
      box.input.value = "";
      avoid(title, true);
    },
  });

  function change(edit) {
    edit();
    paint();
    onchange();
  }

  function paint() {
    const allow = (title) => () => {
      avoid(title, false);
      box.input.focus();
    };
    fill(summary, ruleWords(rules).join(" · "));
    fill(avoided, rules.avoid.map((title) => button([title, " ×"], allow(title), ".chip", { "aria-label": `Allow ${title}` })));
  }

  paint();
  return h("details.rules", {},
    h("summary", {}, "House rules ", summary),
    h("div.rule-groups", {},
      h("fieldset", {},
        h("legend", {}, "Kinds of page"),
        tick("No dates or years", rules.no_dates, (on) => (rules.no_dates = on)),
        tick("No list pages", rules.no_lists, (on) => (rules.no_lists = on)),
      ),
      (wiki.has_anchors || rules.origin.length > 0) &&
        h("fieldset", {},
          h("legend", {}, "Only links from"),
          Object.entries(ORIGINS).map(([name, label]) =>
            tick(label, rules.origin.includes(name), (on) => (rules.origin = toggled(rules.origin, name, on)))),
        ),
      h("div", {}, box.node, avoided),
    ),
  );
}
