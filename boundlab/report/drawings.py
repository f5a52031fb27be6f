"""Which figures a result has, and how each becomes a matplotlib figure or its three files."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure

from boundlab import catalogue
from boundlab.errors import InputError
from boundlab.evidence import Search, Simulation
from boundlab.exhibits import Picture
from boundlab.report.labels import plain
from boundlab.report.plots import plot_search, plot_simulation
from boundlab.results import ClaimResult
from boundlab.suite import Suite

STYLE = ["default", str(Path(__file__).with_name("boundlab.mplstyle"))]
# No dates, so that the same results give the same bytes.
FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


@dataclass(frozen=True)
class Drawing:
    name: str
    caption: str
    draw: Callable[[Any], None]
    panels: tuple[int, int] = (1, 1)
    projection: str | None = None

    def on(self, figure: Figure) -> Figure:
        rows, columns = self.panels
        single = self.panels == (1, 1)
        figure.set_size_inches(
            (6.4, 4.4) if single else (max(6.4, 3.9 * columns), 0.5 + 3.2 * rows)
        )
        figure.set_layout_engine("constrained")
        axes = figure.subplots(rows, columns, subplot_kw={"projection": self.projection})
        self.draw(axes if single else np.ravel(axes))
        return figure

    def files(self) -> dict[str, bytes]:
        """The figure in each format, by suffix."""
        files = {}
        with style.context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = self.on(Figure())
            for suffix, metadata in FORMATS.items():
                figure.savefig(buffer := io.BytesIO(), format=suffix, metadata=metadata)
                figure.set_layout_engine(None)  # laid out once, for all three
                files[suffix] = buffer.getvalue()
        return files


def drawings(result: ClaimResult, pictures: Sequence[Picture] = ()) -> list[Drawing]:
    """A generic plot for each simulation and search, and then the claim's own pictures."""
    found = []
    own = {part.name for part in result.parts if not part.included_from}
    for item in result.evidence:
        title = f"{result.title}: {item.part}" if item.part else result.title
        if item.part in own and isinstance(item, Simulation) and item.cells:
            draw = partial(_titled, plot_simulation, item, title)
        elif item.part in own and isinstance(item, Search) and item.sample:
            draw = partial(_titled, plot_search, item, title)
        else:
            continue
        caption = f"{item.part}: {item.summary}" if item.part else item.summary
        found.append(Drawing(item.part or item.name, caption, draw))
    from_catalogue = result.command.startswith("boundlab verify")
    shipped = _shipped(result.id.partition(".")[0]) if from_catalogue else ()
    return found + [
        Drawing(p.name, p.caption, partial(p.function, result), p.panels, p.projection)
        for p in dict.fromkeys([*pictures, *shipped])
        if p.claim_id == result.id and result.error is None
    ]


@cache
def _shipped(lecture: str) -> tuple[Picture, ...]:
    return Suite.of(catalogue.modules("figures", [lecture])).pictures


def _titled(plot: Callable[[Any, Any], None], evidence: object, title: str, ax: Any) -> None:
    plot(evidence, ax)
    ax.set_title(plain(title, 62))


def plot(result: ClaimResult, which: int | str = 0, ax: Any = None) -> Figure:
    """One of a result's figures, by position or name, as an ordinary matplotlib figure.

    With ``ax`` it is drawn there, in your own style; a figure of several panels takes that many.
    """
    found = drawings(result)
    names = [drawing.name for drawing in found]
    position = names.index(which) if which in names else which
    if not (isinstance(position, int) and -len(found) <= position < len(found)):
        raise InputError(f"{result.id} has no figure {which!r}; its figures are {names}")
    if ax is None:
        from matplotlib import pyplot

        with style.context(STYLE[1:]):
            return found[position].on(pyplot.figure())
    rows, columns = found[position].panels
    axes = np.ravel(ax)
    if len(axes) != rows * columns:
        raise InputError(f"{names[position]} needs {rows * columns} axes, not {len(axes)}")
    found[position].draw(axes if len(axes) > 1 else axes[0])
    figure: Figure = axes[0].figure
    return figure
