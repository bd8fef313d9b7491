// A text as paragraphs and headings, with some of its spans turned into nodes.

import { h, slicer } from "./dom.js";

/**
 * Spans have `start` and `end` in code points, and `wrap(span, words)` makes each one's node.
 * Gives the article, and the spans that found a place in it.
 */
export function article({ text, heading_starts = [] }, spans, wrap, language) {
  const slice = slicer(text);
  const headings = new Set(heading_starts);
  const waiting = [...spans].sort((one, other) => other.start - one.start);
  const placed = new Set();
  const blocks = [];
  let end = -1;
  for (const line of text.split("\n")) {
    const start = end + 1;
    end = start + slicer(line).size;
    const parts = [];
    let copied = start;
    while (waiting.length && waiting.at(-1).start < end) {
      const span = waiting.pop();
      if (span.start < copied || span.end > end || !slice(span.start, span.end).trim()) continue;
      parts.push(slice(copied, span.start), wrap(span, slice(span.start, span.end)));
      placed.add(span);
      copied = span.end;
    }
    const content = [...parts, slice(copied, end)];
    if (line.trim()) blocks.push(h(headings.has(start) ? "h2" : "p", { dir: "auto" }, content));
  }
  return { node: h("div.prose", { lang: language }, blocks), placed };
}
