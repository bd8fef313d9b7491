"""The endpoints that suggest links. Offsets count code points."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from core.typed_titles import MAX_LENGTH
from services.never_list import never_suggest
from services.suggest import MOST_MENTIONERS, Suggestions, suggest_page, suggest_to
from services.suggest_draft import insert_links, suggest_draft
from web import limits
from web.parameters import Title, current_wiki
from web.problems import blaming

router = APIRouter(tags=["Suggestions"], dependencies=[Depends(limits.take_turns)])

Text = Annotated[str, Field(max_length=limits.DRAFT_CHARACTERS, description="Wikitext or plain text.")]
Words = Annotated[str, Field(max_length=MAX_LENGTH)]
Threshold = Annotated[float | None, Query(ge=0, le=1, description="The least score; training chooses the default.")]
Limit = Annotated[int, Query(ge=0, description="The most links; 0 for all.")]


class Draft(BaseModel):
    text: Text
    title: Words | None = None
    threshold: Threshold = None
    limit: Limit = 0


class AcceptedLink(TypedDict):
    target: Words
    start: int
    end: int


class Acceptance(BaseModel):
    text: Text
    links: list[AcceptedLink]


class Refusal(BaseModel):
    target: Words
    anchor: Words | None = None


class Wikitext(TypedDict):
    wikitext: str


class NeverLine(TypedDict):
    line: str
    file: str


@router.get("/suggest", summary="Links to add to a stored page")
def for_page(request: Request, title: Title, threshold: Threshold = None, limit: Limit = 0) -> Suggestions:
    """As `suggest TITLE --json`. Offsets count code points of the page's `text`."""
    with blaming("title"):
        return suggest_page(current_wiki(request), title, threshold, limit)


@router.post("/suggest", summary="Links to add to a draft")
def for_draft(request: Request, draft: Draft) -> Suggestions:
    """As `suggest --file PATH --json`. Offsets count code points of `text`."""
    return suggest_draft(current_wiki(request), draft.text, draft.title, draft.threshold, draft.limit)


@router.get("/suggest/to", summary="Pages that should link to one")
def to_page(
    request: Request,
    title: Title,
    threshold: Threshold = None,
    limit: Annotated[int, Query(ge=1, le=limits.TITLES)] = MOST_MENTIONERS,
) -> list[Suggestions]:
    """As `suggest --to TITLE --json`."""
    with blaming("title"):
        return suggest_to(current_wiki(request), title, threshold, limit)


@router.post("/wikitext", summary="A draft with the accepted links put in")
def wikitext(request: Request, accepted: Acceptance) -> Wikitext:
    """Nothing else in the draft changes."""
    return Wikitext(wikitext=insert_links(current_wiki(request), accepted.text, accepted.links))


@router.post("/never", summary="Never suggest a page, or one link to it")
def never(request: Request, refusal: Refusal) -> NeverLine:
    """As `suggest --never`. It adds a line to a file in the workspace."""
    wiki = current_wiki(request)
    return NeverLine(line=never_suggest(wiki, refusal.target, refusal.anchor), file=wiki.workspace.never_suggest.name)
