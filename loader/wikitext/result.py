"""What a scan gives, and how the links in the text and those taken out of it are put in one order."""

from dataclasses import dataclass

from core.pages import NOT_IN_TEXT, Occurrence

NotedLink = tuple[str, str, str]
"""The target, anchor and origin of a link that is not in the text."""
Note = list[NotedLink] | str
"""The links of something that was taken out, or the name of a section that starts."""


@dataclass(slots=True)
class Scan:
    """A page's text, and a column for each field of its links, in the order of the wikitext."""

    text: str
    targets: list[str]
    """Titles of articles, before redirects. They need not exist."""
    anchors: list[str]
    starts: list[int]
    sections: list[str]
    origins: list[str]
    categories: list[str]
    heading_starts: list[int]
    closed_spans: list[int]
    templates: set[str]
    """The names, in lower case, of the templates outside references."""

    @property
    def occurrences(self) -> list[Occurrence]:
        return list(map(Occurrence, self.targets, self.anchors, self.starts, self.sections, self.origins))


def merge_notes(
    notes: list[tuple[int, Note]], targets: list[str], anchors: list[str], starts: list[int], origins: list[str]
) -> tuple[list[str], list[str], list[int], list[str], list[str]]:
    """The columns of Scan: the links in the text, with those of the notes among them, and each link's section."""
    if not notes:
        return targets, anchors, starts, [""] * len(targets), origins
    all_targets: list[str] = []
    all_anchors: list[str] = []
    all_starts: list[int] = []
    all_origins: list[str] = []
    sections: list[str] = []
    section, done = "", 0
    for upto, note in [*notes, (len(targets), "")]:
        if done < upto:
            all_targets += targets[done:upto]
            all_anchors += anchors[done:upto]
            all_starts += starts[done:upto]
            all_origins += origins[done:upto]
            done = upto
        if isinstance(note, str):
            sections += [section] * (len(all_targets) - len(sections))
            section = note
            continue
        for target, anchor, origin in note:
            all_targets.append(target)
            all_anchors.append(anchor)
            all_starts.append(NOT_IN_TEXT)
            all_origins.append(origin)
    return all_targets, all_anchors, all_starts, sections, all_origins
