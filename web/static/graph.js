// All shortest paths as layers. Each layer shows its busiest pages and folds the rest, so any number stays readable.

import { button, counted, fill, h, number } from "./dom.js";

const ROOM = { across: 8, down: 3, downAndWide: 5 };
const NARROW = 600;
const LISTED = 60;

/** `choose(page)` is called with a page that the user wants to go through. */
export function graph(paths, choose, signal) {
  const lines = h("svg", { "aria-hidden": true });
  const layers = h("div.layers");
  const drawing = h("div.drawing", { role: "group", "aria-label": "The shortest paths. Choose a page to go through it." }, lines, layers);
  const drawer = h("div");
  let path, boxes, width;

  function lay() {
    width = drawing.clientWidth;
    const focused = [...(boxes ?? [])].find(([, box]) => box === document.activeElement)?.[0];
    if (width < NARROW || !arrange(false, ROOM.across)) arrange(true, width < NARROW ? ROOM.down : ROOM.downAndWide);
    boxes.get(focused)?.focus({ preventScroll: true });
    connect();
  }

  /** Gives whether the layers fit. */
  function arrange(down, room) {
    drawing.classList.toggle("down", down);
    boxes = new Map();
    fill(layers, paths.layers.map((pages) => h("div.layer", {}, layer(pages, room))));
    return layers.scrollWidth <= layers.clientWidth;
  }

  function layer(pages, room) {
    const shown = pages.slice(0, pages.length > room ? room - 1 : room);
    const chosen = path[pages[0].depth];
    if (!shown.includes(chosen)) shown[shown.length - 1] = chosen;
    const folded = pages.filter((page) => !shown.includes(page));
    const more = folded.length > 0 && button(`${number(folded.length)} more`, () => unfold(pages, more), ".node.more");
    for (const page of folded) boxes.set(page, more);
    for (const page of shown) boxes.set(page, node(page));
    return [shown.map((page) => boxes.get(page)), more];
  }

  function node(page) {
    const name = h("bdi", {}, page.title);
    if (!page.previous.length || !page.next.length) return h("span.node.end", { title: page.title }, name);
    const share = counted(page.crossings, "path");
    return button([name, " ", paths.count > 1 && h("small", {}, number(page.crossings))], () => choose(page), ".node", {
      title: `${page.title}: on ${share}`,
      "aria-label": `${page.title} ${share}`,
      "aria-pressed": path.includes(page),
      onmouseenter: () => connect(paths.around(page)),
      onmouseleave: () => connect(),
    });
  }

  /** One line for each pair of boxes, as thick as its share of the paths. With `lit`, only between those pages. */
  function connect(lit) {
    const traffic = new Map([...boxes.values()].map((box) => [box, new Map()]));
    const used = new Set();
    for (const [page, box] of boxes) {
      if (lit && !lit.has(page)) continue;
      used.add(box);
      for (const other of page.next.filter((each) => !lit || lit.has(each))) {
        const [row, to] = [traffic.get(box), boxes.get(other)];
        row.set(to, (row.get(to) ?? 0) + page.waysIn * other.waysOut);
      }
    }
    for (const box of traffic.keys()) box.classList.toggle("aside", !used.has(box));
    const thickness = (ways) => 0.8 + 3.2 * Math.sqrt(ways / paths.count);
    const all = [...traffic].flatMap(([from, row]) =>
      [...row].map(([to, ways]) => h("path", { d: curve(from, to), "stroke-width": thickness(ways) })));
    const chosen = path.slice(1).map((page, at) => h("path.chosen", { d: curve(boxes.get(path[at]), boxes.get(page)) }));
    lines.classList.toggle("lit", Boolean(lit));
    fill(lines, all, chosen);
  }

  function curve(from, to) {
    if (drawing.classList.contains("down")) {
      const [x1, x2] = [from, to].map((box) => box.offsetLeft + box.offsetWidth / 2);
      const [y1, y2] = [from.offsetTop + from.offsetHeight, to.offsetTop];
      return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
    }
    const [y1, y2] = [from, to].map((box) => box.offsetTop + box.offsetHeight / 2);
    const [x1, x2] = [from.offsetLeft + from.offsetWidth, to.offsetLeft];
    return `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
  }

  function unfold(pages, opener) {
    const matches = h("div.row");
    const filter = h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter these pages", oninput: list });
    function list() {
      const found = pages.filter(({ title }) => title.toLowerCase().includes(filter.value.trim().toLowerCase()));
      const rest = found.length > LISTED ? `and ${number(found.length - LISTED)} more: type to find them` : !found.length && "None has those letters.";
      const chip = (page) => button([page.title, " ", h("small", {}, number(page.crossings))], () => close(page), ".chip");
      fill(matches, found.slice(0, LISTED).map(chip), h("span.quiet", {}, rest));
    }
    function close(page) {
      fill(drawer);
      if (page) choose(page);
      (boxes.get(page) ?? opener).focus();
    }
    const heading = `${counted(pages.length, "page")} for click ${pages[0].depth}`;
    fill(drawer,
      h("section.drawer", { "aria-label": heading, onkeydown: (event) => event.key === "Escape" && close() },
        h("div.row", {}, h("h3", {}, heading), filter, button("Close", () => close())),
        matches,
      ));
    list();
    filter.focus();
  }

  const resizing = new ResizeObserver(() => drawing.clientWidth !== width && requestAnimationFrame(lay));
  resizing.observe(drawing.appendChild(h("div.gauge")));
  signal.addEventListener("abort", () => resizing.disconnect());
  return {
    node: h("figure.graph", {}, drawing, drawer),
    highlight(chosen) {
      path = chosen;
      if (drawing.isConnected) lay();
    },
  };
}
