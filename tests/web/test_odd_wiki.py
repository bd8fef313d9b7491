"""Thousands of paths, markup in titles, no path and no model."""

from playwright.sync_api import expect

from core.rules import HouseRules
from services import route_map
from services.board import Board
from store.titles import find_pages
from tests.web.serving import MARKUP, WIDTH, ask


def test_thousands_of_paths_stay_a_few_boxes_and_each_can_be_chosen(odd, tab):
    tab.goto("/route?start=Start&goal=End")
    expect(tab.get_by_role("heading", name=f"4 clicks, {WIDTH**3:,} shortest paths")).to_be_visible()
    expect(tab.locator(".node")).to_have_count(2 + 3 * 8)
    tab.get_by_role("button", name="8 more").nth(1).click()
    tab.keyboard.type("b14")
    tab.locator(".drawer .chip").click()
    expect(tab.get_by_role("button", name=f"B14 {WIDTH**2} paths")).to_be_focused()
    tab.get_by_role("button", name="Next path").click()
    tab.reload()
    expect(tab.locator(".position")).to_have_text(f"Path {14 * WIDTH + 2} of {WIDTH**3:,}")
    expect(tab.locator(".steps mark")).to_have_text(["A00", "B14", "C01", "End"])


def test_a_map_with_too_many_links_keeps_whole_paths_and_the_true_count(odd, wikihop, monkeypatch):
    monkeypatch.setattr(route_map, "MOST_LINKS", 4 * WIDTH)
    with wikihop.wiki() as wiki:
        drawn = route_map.route_map(Board(wiki, HouseRules()), *find_pages(wiki, ["Start", "End"]))
    assert (drawn["complete"], drawn["solution"]["path_count"]) == (False, WIDTH**3)
    assert list(map(len, drawn["layers"])) == [1, 1, 1, WIDTH, 1]


def test_markup_stays_text_and_offsets_are_code_points(odd, tab):
    def shows(selector, text):
        expect(tab.locator(selector).first).to_contain_text(text)
        expect(tab.locator("main img, main script")).to_have_count(0)

    tab.goto("/route?start=Emoji&goal=End&compare=true")
    expect(tab.locator(".steps mark")).to_have_text(["a trap", "End"])
    shows(".drawing", MARKUP)
    shows(".steps", "<script>alert(2)</script>")
    shows(".trail", MARKUP)
    tab.get_by_role("combobox", name="From").fill("<img")
    shows("[role=option]", MARKUP)
    tab.get_by_role("combobox", name="From").fill(f"{MARKUP}!")
    tab.keyboard.press("Enter")
    shows("[role=alert]", f"“{MARKUP}!”")
    tab.goto("/play?start=Emoji&goal=End")
    expect(tab.locator(".prose h2")).to_have_text("😀 More")
    tab.get_by_role("link", name="a trap", exact=True).click()
    shows("h1", MARKUP)
    tab.get_by_role("link", name="End", exact=True).click()
    shows(".ladder", MARKUP)


def test_a_link_with_no_place_in_the_text_is_listed_unless_the_rules_ban_it(odd, tab):
    tab.goto("/play?start=Emoji&goal=End")
    expect(tab.locator(".other-links a")).to_have_text(["Aside"])
    tab.goto("/play?start=Emoji&goal=End&origin=prose")
    expect(tab.locator(".sheet a")).to_have_text(["a trap"])
    tab.goto("/play?start=Emoji&goal=Start&move=Aside")
    expect(tab.locator(".sheet a")).to_have_text(["Start"])


def test_no_path_gives_its_reason_and_the_other_way(odd, tab):
    assert ask(odd, "solve", start="End", goal="Start")["status"] == "no_path"
    tab.goto("/play?start=End&goal=Start")
    expect(tab.locator(".notice")).to_contain_text("cannot be won")
    tab.goto("/route?start=End&goal=Start")
    expect(tab.locator(".notice")).to_contain_text("End has no links to other articles.")
    tab.get_by_role("link", name="Try the other way").click()
    expect(tab.locator(".node.end")).to_have_text(["Start", "End"])


def test_a_missing_model_names_its_command(odd, tab):
    tab.goto("/play?start=Start&goal=End")
    tab.get_by_role("button", name="Hint").click()
    expect(tab.get_by_role("alert").locator("code")).to_have_text("wikihop train distance")
    tab.goto("/suggest")
    expect(tab.get_by_role("alert").locator("code")).to_have_text("wikihop train hypertext")


def test_a_slow_answer_shows_that_it_is_coming(odd, tab):
    held = []
    tab.route("**/api/map*", lambda request: held.append(request))
    tab.goto("/route?start=Start&goal=End")
    expect(tab.locator(".loading")).to_have_text("Searching…")
    held[0].abort()
    expect(tab.get_by_role("alert").locator("code")).to_have_text("wikihop serve")
    tab.unroute("**/api/map*")
    tab.get_by_role("button", name="Try again").click()
    expect(tab.locator(".node.end")).to_have_text(["Start", "End"])
