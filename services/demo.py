"""Where the bundled sample goes, and what is done with it."""

from pathlib import Path

import loader
from core.workspace import Workspace
from store.importing import Destination
from store.location import has_own_wiki

SAMPLE = Path(loader.__file__).with_name("sample") / "stanford.xml"
DRAFT = SAMPLE.with_name("draft.txt")
START, GOAL = "Zebra", "Stanford University"


def demo_workspace(workspace: Workspace) -> Workspace:
    """This one, unless it holds another wiki."""
    if not has_own_wiki(workspace) and Destination(workspace).is_free():
        return workspace
    return Workspace(workspace.home / "demo", follows_environment=False)
