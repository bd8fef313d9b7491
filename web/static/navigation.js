// The address holds each view's whole state, so it can be bookmarked.

export function go(url, { replace = false } = {}) {
  const same = url === location.pathname + location.search;
  history[replace || same ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new Event("moved"));
}

/** Change the address for a state that is on show already. */
export function note(name, values) {
  const url = new URL(location);
  url.searchParams.delete(name);
  for (const value of values) url.searchParams.append(name, value);
  history.replaceState(null, "", url);
}

export function followLinks() {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']:not([href='/docs'])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link.getAttribute("href"));
  });
}
