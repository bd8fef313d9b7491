"""A real `serve`, and a small wiki full of awkward things."""

import json
from contextlib import contextmanager

import httpx

from tests.harness import finish

MARKUP = "<img src=x onerror=alert(1)>"
WIDTH = 15
_LAYERS = [[f"{letter}{number:02}" for number in range(WIDTH)] for letter in "ABC"]


def _links(titles):
    return " ".join(f"See [[{title}]]." for title in titles)


# From Start to End there are WIDTH ** 3 shortest paths.
ODD_WIKI = {
    "Start": _links(_LAYERS[0]),
    **dict.fromkeys(_LAYERS[0], _links(_LAYERS[1])),
    **dict.fromkeys(_LAYERS[1], _links(_LAYERS[2])),
    **dict.fromkeys(_LAYERS[2], _links(["End"])),
    "End": "Nothing leads on from here.",
    "Emoji": "😀😀 𝔘nicode comes first.\n\n== 😀 More ==\nThen 😀 [[Trap|a trap]] waits. {{Infobox|next=[[Aside]]}}",
    "Aside": "It is linked from a template, and leads to [[Start]].",
    "Trap": "It says <nowiki><script>alert(2)</script></nowiki> and leads to [[End]].",
}


@contextmanager
def serving(wikihop):
    """A client of the server, which must then stop quietly."""
    process = wikihop.start("serve", "--port", 0, "--json")
    try:
        with httpx.Client(base_url=json.loads(process.stdout.readline())["url"], timeout=60, trust_env=False) as client:
            yield client
    finally:
        process.terminate()
        result = finish(process)
    assert "Traceback" not in result.err, result.err


def ask(client, name, status=200, **parameters):
    response = client.get(f"/api/{name}", params=parameters)
    assert response.status_code == status, response.text
    return response.json()
