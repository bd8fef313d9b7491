"""One look for figures: colours that colour-blind readers can tell apart, and labels that are never markup."""

import io
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
from matplotlib.figure import Figure

P = ParamSpec("P")

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#999999"
COLOURS = (GREY, SKY, BLUE, GREEN, ORANGE, "#000000", PINK, RED)
MARKERS = "os^DvPX*"
DASHES = (":", "-.", "--", "-")

_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "figure.constrained_layout.use": True,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.alpha": 0.3,
    "legend.frameon": False,
}


def as_png(draw: Callable[P, Figure]) -> Callable[P, bytes]:
    """Run a function that draws a figure in this style, and give the image."""

    @wraps(draw)
    def render(*args: P.args, **kwargs: P.kwargs) -> bytes:
        image = io.BytesIO()
        with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            draw(*args, **kwargs).savefig(image, format="png", dpi=150)
        return image.getvalue()

    return render
