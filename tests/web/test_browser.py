"""The three views in Chromium, on the bundled sample."""

import re

from playwright.sync_api import expect

from services.demo import DRAFT
from tests.web.serving import ask

GAME = "start=Zebra&goal=Stanford+University"


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def follow(tab, title):
    tab.locator(f'.sheet a[href$="move={title.replace(" ", "+")}"]').first.click()
    expect(tab.get_by_role("heading", level=1)).to_contain_text(title)


def test_a_route_by_keyboard_alone(sample, tab):
    tab.goto("/")
    tab.get_by_role("combobox", name="From").press_sequentially("zeb")
    expect(tab.get_by_role("option")).to_have_text(["Zebra"])
    for key in ["ArrowDown", "Enter", "Tab", "Tab"]:
        tab.keyboard.press(key)
    tab.keyboard.type("stanford")
    tab.keyboard.press("Enter")
    best = ask(sample, "solve", start="Zebra", all=True)
    expect(tab.get_by_role("heading", name=f"{best['clicks']} clicks, {best['path_count']} shortest")).to_be_visible()
    expect(tab.locator(".steps blockquote mark")).to_have_count(best["clicks"])
    expect(tab).to_have_url(re.compile("/route\\?start=Zebra&goal=stanford$"))


def test_swap_random_and_a_misspelt_title(sample, tab):
    tab.goto("/route?start=Zebar&goal=Jazz")
    expect(tab.get_by_role("alert")).to_contain_text("There is no page “Zebar”")
    press(tab, "Zebra")
    expect(tab.locator(".node.end")).to_have_text(["Zebra", "Jazz"])
    press(tab, "Swap")
    expect(tab.locator(".node.end")).to_have_text(["Jazz", "Zebra"])
    press(tab, "Random")
    expect(tab.locator(".node.end")).not_to_have_text(["Jazz", "Zebra"])
    expect(tab.locator(".steps li")).to_have_count(3)
    tab.go_back()
    expect(tab.locator(".node.end")).to_have_text(["Jazz", "Zebra"])


def test_house_rules_and_the_comparison_survive_a_bookmark(sample, tab):
    banned = ask(sample, "solve", start="Zebra")["path"][1]
    tab.goto(f"/route?{GAME}")
    expect(tab.locator(".drawing")).to_contain_text(banned)
    tab.get_by_text("House rules").click()
    tab.get_by_role("combobox", name="Pages to avoid").fill(banned)
    tab.keyboard.press("Enter")
    expect(tab.locator(".drawing")).not_to_contain_text(banned)
    press(tab, "Compare the players")
    tab.reload()
    for name, algorithm in {"Uniform-cost search": "ucs", "A*": "astar", "Greedy": "greedy"}.items():
        played = ask(sample, "solve", start="Zebra", avoid=banned, algorithm=algorithm, batch=1, trace=True)
        card = tab.get_by_role("region", name=name)
        expect(card.locator(".figure strong")).to_have_text(str(played["fetches"]))
        expect(card.locator(".read li")).to_have_text(played["trace"])


def test_playing_charges_for_both_back_buttons_and_ends_with_three_paths(sample, tab):
    shortest = ask(sample, "solve", start="Zebra")["path"]
    learned = ask(sample, "solve", start="Zebra", algorithm="greedy")["path"]
    tab.goto("/play")
    tab.get_by_role("combobox", name="From").fill("Zebra")
    tab.get_by_role("combobox", name="To", exact=True).fill("Stanford")
    tab.keyboard.press("Enter")
    follow(tab, "Lion")
    tab.go_back()
    expect(tab.locator(".clicks")).to_have_text("2 clicks")
    follow(tab, "Lion")
    press(tab, "← Back")
    expect(tab.locator(".clicks")).to_have_text("4 clicks")
    press(tab, "Hint")
    expect(tab.locator(".advice a").first).to_have_text(learned[1])
    tab.reload()
    for title in shortest[1:]:
        follow(tab, title)
    expect(tab.locator(".intro")).to_contain_text(
        f"in {len(shortest) + 3} clicksIt can be done in {len(shortest) - 1}."
    )
    expect(tab.locator(".intro")).to_contain_text("You took 1 hint.")
    for name, path in {"You": shortest, "The learned player": learned, "The shortest": shortest}.items():
        expect(tab.get_by_role("region", name=name, exact=True).locator("li")).to_have_text(path)


def test_a_route_typed_into_the_address_is_judged(sample, tab):
    tab.goto(f"/play?{GAME}&move=Stanford+University")
    expect(tab.locator(".notice")).to_contain_text("Zebra has no link to Stanford University.")


def test_reviewing_a_draft(sample, tab):
    draft = "😀 " + DRAFT.read_text(encoding="utf-8")
    links = sample.post("/api/suggest", json={"text": draft, "threshold": 0.01}).json()["links"]
    accepted, refused, never = links[:3]
    tab.goto("/suggest?draft=true&threshold=0.01")
    tab.get_by_role("textbox", name="Draft").fill(draft)
    press(tab, "Suggest links")
    marks = tab.locator(".proposal[data-state=open]")
    expect(marks).to_have_text([link["anchor"] for link in links])
    for link, action in [(accepted, "Accept"), (refused, "Refuse"), (never, "Never suggest")]:
        tab.get_by_role("listitem", name=f"{link['anchor']} →").get_by_role("button", name=action).click()
    expect(marks).to_have_count(len(links) - 3)
    expect(tab.locator(".outcome textarea")).to_have_value(re.compile(re.escape(accepted["anchor"] + "]]")))
    press(tab, "Copy the wikitext")
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    expected = draft.replace(accepted["anchor"], f"[[{accepted['anchor']}]]", 1)
    assert tab.evaluate("() => navigator.clipboard.readText()") == expected
    tab.reload()
    press(tab, "Suggest links")
    expect(marks).to_have_text([link["anchor"] for link in links if link is not never])


def test_the_threshold_of_a_stored_page(sample, tab):
    titles = ask(sample, "titles", prefix="s", limit=20)
    title = max(titles, key=lambda title: len(ask(sample, "suggest", title=title, threshold=0.01)["links"]))
    tab.goto("/suggest")
    tab.get_by_role("combobox", name="Page").fill(title)
    tab.keyboard.press("Enter")
    for threshold in [1, 0.01]:
        tab.get_by_role("slider", name="Threshold").fill(str(threshold))
        anchors = [link["anchor"] for link in ask(sample, "suggest", title=title, threshold=threshold)["links"]]
        expect(tab.locator(".proposal[data-state=open]")).to_have_text(anchors)
    tab.reload()
    expect(tab.locator(".card:visible")).to_have_count(len(anchors))
    assert anchors


def test_no_view_is_wider_than_a_phone(sample, tab):
    tab.set_viewport_size({"width": 320, "height": 640})
    views = {f"/route?{GAME}&compare=true": ".bar", f"/play?{GAME}": ".prose", "/suggest?title=Google": ".panel"}
    for url, part in views.items():
        tab.goto(url)
        expect(tab.locator(part).first).to_be_visible()
        assert tab.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), url


def test_the_openapi_page_needs_no_network(sample, tab):
    tab.goto("/docs")
    tab.get_by_text("What is loaded and trained").click()
    press(tab, "Execute")
    expect(tab.locator(".live-responses-table")).to_contain_text(ask(sample, "info")["wiki"])
