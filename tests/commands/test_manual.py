"""The manual and the help keep up with the commands."""

import re
import subprocess
import sys

import pytest
from typer.main import get_command

import cli
from tests.harness import ROOT


def leaves(command, names=()):
    if not hasattr(command, "commands"):
        yield " ".join(names), command
    for name, child in getattr(command, "commands", {}).items():
        yield from leaves(child, (*names, name))


COMMANDS = dict(leaves(get_command(cli.app)))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_documented_and_has_an_example(name):
    assert f"`{name}" in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert f"Example: wikihop {name}" in COMMANDS[name].help


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_starting_up_imports_nothing_heavy():
    check = "import sys, cli; print(*{'neo4j', 'numpy', 'pyarrow', 'rich', 'sklearn'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True).stdout == "\n"
