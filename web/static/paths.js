// The shortest paths of /api/map, counted and numbered without being listed. A path is a list of pages.

export class Paths {
  constructor({ layers, links }) {
    this.layers = layers.map((titles, depth) => titles.map((title) => ({ title, depth, next: [], previous: [] })));
    links.forEach((step, depth) => {
      for (const [from, to] of step) {
        const [page, other] = [this.layers[depth][from], this.layers[depth + 1][to]];
        page.next.push(other);
        other.previous.push(page);
      }
    });
    const pages = this.layers.flat();
    const ways = (neighbours, name) => neighbours.reduce((sum, page) => sum + page[name], 0) || 1;
    for (const page of pages) page.waysIn = ways(page.previous, "waysIn");
    for (const page of pages.reverse()) page.waysOut = ways(page.next, "waysOut");
    for (const page of pages) page.crossings = page.waysIn * page.waysOut;
    this.start = this.layers[0][0];
    this.count = this.start.waysOut;
  }

  /** Path 0 takes the busiest page at every click. */
  at(index) {
    const path = [this.start];
    while (path.at(-1).next.length) {
      const { next } = path.at(-1);
      let at = 0;
      while (at < next.length - 1 && index >= next[at].waysOut) index -= next[at++].waysOut;
      path.push(next[at]);
    }
    return path;
  }

  indexOf(path) {
    const passedOver = path.slice(1).flatMap((page, at) => path[at].next.slice(0, path[at].next.indexOf(page)));
    return passedOver.reduce((sum, page) => sum + page.waysOut, 0);
  }

  /** The path with these titles between its ends, if there is one. */
  via(titles) {
    const path = [this.start];
    for (const title of [...titles, this.layers.at(-1)[0].title]) {
      path.push(path.at(-1)?.next.find((page) => page.title === title));
    }
    return path.every(Boolean) ? path : null;
  }

  /** A path through this page that keeps to `old` where it can. */
  through(page, old) {
    const choose = (pages) => pages.find((other) => old.includes(other)) ?? pages[0];
    const path = [page];
    while (path[0].previous.length) path.unshift(choose(path[0].previous));
    while (path.at(-1).next.length) path.push(choose(path.at(-1).next));
    return path;
  }

  /** Every page that shares a path with this one. */
  around(page) {
    return new Set(
      ["next", "previous"].flatMap((way) => {
        const reached = new Set([page]);
        for (const each of reached) for (const other of each[way]) reached.add(other);
        return [...reached];
      }),
    );
  }
}
