import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import SAMPLE
from tests.web.serving import MARKUP, ODD_WIKI, serving

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def server(wikihop):
    """One server for every wiki that the tests load, so each test also shows that it notices a change."""
    with serving(wikihop) as client:
        yield client


@pytest.fixture
def sample(wikihop, server):
    """The server, on the bundled sample with both models."""
    if not {"any-goal", "hypertext"} <= set(wikihop.use(SAMPLE).json("info")["models"]):
        wikihop.run("train")
    yield server
    wikihop.workspace.never_suggest.unlink(missing_ok=True)


@pytest.fixture(scope="module")
def odd(wikihop, server):
    """The server, on ODD_WIKI with no model. No wikitext can link to a title with markup, so Trap is renamed."""
    wikihop.use(ODD_WIKI).edit(
        """MATCH (trap:Page {title: 'Trap'}), (page:Page)-[:LINKS_TO]->(trap)
        SET trap.title = $title, trap.key = $title,
            page.link_targets = [target IN page.link_targets | CASE target WHEN 'Trap' THEN $title ELSE target END]""",
        title=MARKUP,
    )
    return server


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def tab(browser, server):
    """A test fails on a script error, an alert, a breach of the content policy, or a request to another host."""
    context = browser.new_context(base_url=str(server.base_url), permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent.url))
    yield page
    context.close()
    assert not faults
