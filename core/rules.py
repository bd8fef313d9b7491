"""House rules, as a player states them."""

from dataclasses import dataclass

from core.errors import BadInput
from core.pages import Kind, Origin

ORIGIN_NAMES = [name.lower() for name in Origin.__members__]


@dataclass(frozen=True)
class HouseRules:
    avoid: tuple[str, ...] = ()
    banned_kinds: tuple[Kind, ...] = ()
    origins: int = 0
    """A mask of the origins whose links may be clicked; 0 for all."""

    @classmethod
    def of(cls, avoid: list[str] | None, no_dates: bool, no_lists: bool, origins: list[str] | None) -> "HouseRules":
        names = {name.strip().lower() for listed in origins or [] for name in listed.split(",")}
        if unknown := names - set(ORIGIN_NAMES):
            raise BadInput(f"“{min(unknown)}” is no origin of links. Choose from {', '.join(ORIGIN_NAMES)}.")
        kinds = (Kind.DATE,) * no_dates + (Kind.LIST,) * no_lists
        return cls(tuple(avoid or ()), kinds, sum(Origin[name.upper()] for name in names))

    def __bool__(self) -> bool:
        return bool(self.avoid or self.banned_kinds or self.origins)

    def allows(self, origin: str) -> bool:
        return not self.origins or bool(self.origins & Origin.__members__.get(origin.upper(), 0))
