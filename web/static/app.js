import { get, latest } from "./api.js";
import { counted, fill, h, titleTab } from "./dom.js";
import { followLinks } from "./navigation.js";
import { play } from "./play.js";
import { route } from "./route.js";
import { show } from "./states.js";
import { suggest } from "./suggest.js";

const VIEWS = { route, play, suggest };
const main = document.getElementById("main");
const nextSignal = latest();

/** A view is `({wiki, query, signal, returning}) => nodes`. It fills in its answers as they come. */
async function render(event) {
  const name = location.pathname.split("/")[1] || "route";
  const [signal, query] = [nextSignal(), new URLSearchParams(location.search)];
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.pathname === `/${name}` ? "page" : null;
  }
  titleTab(name[0].toUpperCase() + name.slice(1));
  const view = async () => {
    const wiki = await get("info", {}, signal);
    describe(wiki);
    return h(`div.${name}`, {}, await VIEWS[name]({ wiki, query, signal, returning: event?.type === "popstate" }));
  };
  if (!(await show(main, "Opening the wiki…", view, { retry: render }))) return;
  if (event?.type === "moved") scrollTo(0, 0);
  // What had the focus is gone, so the keyboard carries on from the top of the view.
  if (event) main.focus({ preventScroll: true });
}

function describe({ wiki, date, articles, links }) {
  const facts = [date ? `${wiki} as of ${date}` : wiki, counted(articles, "article"), counted(links, "link")];
  fill(document.getElementById("wiki"), facts.join(" · "));
}

document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
followLinks();
addEventListener("moved", render);
addEventListener("popstate", render);
render();
