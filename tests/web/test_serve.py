"""The server outlives what happens to its wiki."""

import socket

from playwright.sync_api import expect

from core.workspace import Workspace
from store.address import Address
from store.location import remember
from tests.harness import Wikihop
from tests.web.serving import ask, serving


def test_a_taken_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in Wikihop(tmp_path).run("serve", "--port", port, code=2).error


def test_a_reload_and_an_edit_are_noticed(server, wikihop):
    wikihop.use({"A": "[[B]]", "B": "[[C]]", "C": ""})
    assert ask(server, "solve", start="A", goal="C")["path"] == ["A", "B", "C"]
    wikihop.use({"A": "[[D]]", "D": "[[C]]", "C": ""})
    assert ask(server, "solve", start="A", goal="C")["path"] == ["A", "D", "C"]
    wikihop.edit(
        "MATCH (:Page {title: 'D'})-[link]->(c), (a:Page {title: 'A'}) DELETE link CREATE (a)-[:LINKS_TO]->(c)"
    )
    assert ask(server, "solve", start="A", goal="C")["path"] == ["A", "C"]


def test_no_wiki_then_a_database_that_is_down_then_one_that_answers(wikihop, neo4j_login, tab, tmp_path):
    wikihop.use({"A": "[[B]]", "B": ""})
    with serving(Wikihop(tmp_path)) as client, socket.socket() as silent:
        assert ask(client, "titles", 503, prefix="a")["kind"] == "no_wiki"
        tab.goto(f"{client.base_url}/route?start=A&goal=B")
        expect(tab.get_by_role("alert")).to_contain_text("wikihop load SOURCE")

        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        remember(Workspace(tmp_path), Address("remote", f"bolt://127.0.0.1:{silent.getsockname()[1]}"), sample=False)
        tab.get_by_role("button", name="Try again").click()
        expect(tab.get_by_role("alert")).to_contain_text("The database is down")

        remember(Workspace(tmp_path), Address("remote", *neo4j_login.values()), sample=False)
        tab.get_by_role("button", name="Try again").click()
        expect(tab.locator(".node.end")).to_have_text(["A", "B"])
