"""The endpoints that show what is stored."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from services import info, page
from store.titles import complete_title
from web.parameters import Title, current_wiki
from web.problems import blaming

router = APIRouter(tags=["The wiki"])


@router.get("/titles", summary="Complete a title")
def titles(request: Request, prefix: str, limit: Annotated[int, Query(ge=1, le=100)] = 10) -> list[str]:
    """Articles whose title or redirect starts so: an exact match first, then the most linked."""
    return complete_title(current_wiki(request), prefix, limit)


@router.get("/page", summary="A page as it is stored")
def stored_page(request: Request, title: Title) -> page.PageView:
    """As `page --json`. Offsets count code points."""
    with blaming("title"):
        return page.page(current_wiki(request), title)


@router.get("/info", summary="What is loaded and trained")
def wiki_info(request: Request) -> info.Info:
    """As `info --json`."""
    return info.info(current_wiki(request))
