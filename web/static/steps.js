// Where to click on each page of a path.

import { h, marked, outside } from "./dom.js";

export const stepList = (steps, wiki) => h("ol.steps", {}, steps.map((step) => item(step, wiki)));

function item({ from, to, anchor, section, origin, context, anchor_start, url }, wiki) {
  const place = [section && `under “${section}”`, origin && origin !== "prose" && `in a ${origin}`].filter(Boolean);
  return h("li", {},
    h("div.where", {},
      h("p", {}, h("bdi", {}, from), h("span.arrow", { role: "img", "aria-label": "to" }, " → "), h("bdi", {}, to)),
      h("p.quiet", {}, place.join(", "), " ", outside(url, "Open")),
    ),
    context
      ? h("blockquote", { lang: wiki.language, dir: "auto" }, marked(context, anchor_start, anchor))
      : anchor && h("blockquote", {}, h("span.quiet", {}, "Outside the running text: "), h("mark", {}, anchor)),
  );
}
