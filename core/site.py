"""What a dump says about its wiki."""

from dataclasses import dataclass, field
from urllib.parse import quote


def base_language(code: str) -> str:
    """`zh` for `zh-classical`, and `en` for Simple English."""
    return "en" if code == "simple" else code.partition("-")[0]


@dataclass(frozen=True)
class Site:
    name: str
    """The database name, such as `simplewiki`, or else the site's own name."""
    language: str = "en"
    date: str | None = None
    """The day of the newest revision, as YYYY-MM-DD."""
    article_url: str | None = None
    """An http or https address with `$1` where the title goes."""
    capitalises: bool = True
    """Whether the first letter of a title is always upper case."""
    namespaces: dict[str, int] = field(default_factory=dict)
    """The wiki's own namespace names, with their numbers."""
    article_namespaces: list[int] = field(default_factory=lambda: [0])
    has_anchors: bool = True
    """False where the source lists each page's links, but not their words, places or origins."""

    @property
    def base_language(self) -> str:
        return base_language(self.language)

    def url_of(self, title: str) -> str | None:
        return self.article_url and self.article_url.replace("$1", quote(title.replace(" ", "_"), safe="/:(),"))
