"""Point labels that touch neither each other nor the points that they name."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D

from pqdse.results.analysis.dominance import Floats
from pqdse.results.report.charts.canvas import LINE_SPACING, SMALL, Canvas

# In points.
_MARKER_RADIUS = 3.5
_DISTANCES = (6, 12, 19, 28, 40)
_LINE_HEIGHT = SMALL * 1.15
_DIRECTIONS = np.array([(1, 0.7), (1, 0), (1, -0.7), (-1, 0.7), (-1, 0), (-1, -0.7), (0, 1), (0, -1)])
_NO_POINTS: Floats = np.empty((0, 2))


@dataclass(frozen=True)
class Label:
    x: float | None
    """None for the name of a level line."""
    y: float
    text: str
    bold: bool = False


def _inside(points: Floats, box: Floats, margin: float) -> int:
    return int(((points > box[:2] - margin) & (points < box[2:] + margin)).all(axis=1).sum())


def _along(start: Floats, end: Floats) -> Floats:
    return np.linspace(start, end, max(2, int(np.hypot(*(end - start)) / 2)))


def _touching(spots: Floats, others: Floats, reach: float) -> int:
    return int((np.abs(spots[:, None] - others).max(axis=2) < reach).any(axis=1).sum())


def _overlap(one: Floats, other: Floats) -> bool:
    return bool((one[:2] < other[2:] + 1).all() and (other[:2] < one[2:] + 1).all())


class _Room:
    """What is still free inside a panel. All lengths are in points."""

    def __init__(self, frame: Floats, anchors: Floats, bystanders: Floats, ink: Floats) -> None:
        self.frame, self.anchors, self.bystanders, self.ink = frame, anchors, bystanders, ink
        self.boxes: list[Floats] = []
        self.leaders = _NO_POINTS

    def take_on_line(self, anchor: Floats, size: Floats) -> tuple[Floats, Floats] | None:
        """A level line's name sits on the line itself, as far to the right as there is room."""
        for x in np.arange(self.frame[2] - size[0] / 2 - 2, self.frame[0] + size[0] / 2, -4):
            centre = np.array([x, anchor[1]])
            box = np.concatenate([centre - size / 2 - (2, 0), centre + size / 2 + (2, 0)])
            in_the_way = np.vstack([self.anchors, self.bystanders, self.leaders])
            if not _inside(in_the_way, box, _MARKER_RADIUS) and not any(_overlap(box, b) for b in self.boxes):
                self.boxes.append(box)
                return centre, _NO_POINTS
        return None

    def take(self, anchor: Floats, size: Floats) -> tuple[Floats, Floats] | None:
        """The centre of the best free place for a label of this point, and its leader line."""
        frame, options = self.frame, []
        neighbours = self.anchors[np.hypot(*(self.anchors - anchor).T) > 1]
        for distance in _DISTANCES:
            for rank, direction in enumerate(_DIRECTIONS):
                tip = anchor + direction / np.hypot(*direction) * distance
                centre = tip + np.where(np.abs(direction) == 1, direction, direction * 0.6) * size / 2
                if direction[0] == 0:  # above or below its point, a label can slide away from the frame
                    centre[0] = np.clip(centre[0], frame[0] + size[0] / 2 + 2, frame[2] - size[0] / 2 - 2)
                box = np.concatenate([centre - size / 2, centre + size / 2])
                # Without a leader, a label beside two points could name either.
                needs_leader = distance > _DISTANCES[0]
                leader = _along(anchor, tip) if needs_leader else _NO_POINTS
                if (
                    (box[:2] < frame[:2] + 1).any()
                    or (box[2:] > frame[2:] + 1).any()
                    or _inside(neighbours, box, _MARKER_RADIUS if needs_leader else 2 * _MARKER_RADIUS)
                    or _inside(self.leaders, box, 0.5)
                    or any(_overlap(box, other) or _inside(leader, other, 0.5) for other in self.boxes)
                ):
                    continue
                covered = 25 * _inside(self.bystanders, box, _MARKER_RADIUS) + 3 * _inside(self.ink, box, 0.5)
                # A leader misleads if it passes through another point, and is lost if it follows a line.
                covered += 25 * bool(_touching(leader[1:], neighbours, _MARKER_RADIUS))
                covered += 3 * _touching(leader[3:], self.ink, 1.5)
                options.append((distance + rank / 10 + covered, centre, box, leader))
            if options and min(option[0] for option in options) < distance + 6:
                break
        if not options:
            return None
        _, centre, box, leader = min(options, key=lambda option: option[0])
        self.boxes.append(box)
        self.leaders = np.concatenate([self.leaders, leader])
        return centre, leader


class PointLabels(Artist):
    """Labels points in the order given. One would rather not cover `others` (points) or `lines` (paths).

    It draws nothing itself. It comes first in its panel, and places the labels again if the panel's size
    or limits have changed, as they do in a figure of the user's own.
    """

    zorder = -100

    def __init__(
        self, canvas: Canvas, axes: Axes, labels: Sequence[Label], others: Any, lines: Sequence[Any]
    ) -> None:
        super().__init__()
        self._panel, self._labels, self._others, self._lines = axes, labels, others, lines
        self._view: Floats = np.zeros(6)
        self._sizes, self._texts, self._leaders = [], [], []
        for position, label in enumerate(labels):
            rows = label.text.split("\n")
            width = max(canvas.text_width(row, bold=label.bold) for row in rows) * 72
            self._sizes.append(np.array([width, _LINE_HEIGHT * len(rows)]))
            style: dict[str, Any] = {"size": SMALL, "weight": "bold" if label.bold else "normal", "zorder": 6}
            style |= {"ha": "center", "va": "center", "linespacing": LINE_SPACING, "in_layout": False}
            style["xycoords"] = axes.get_yaxis_transform() if label.x is None else "data"
            style["bbox"] = {
                "facecolor": "white",
                "edgecolor": "none",
                "alpha": 0.75 if label.x is not None else 1,
                "pad": 0.2,
            }
            text = axes.annotate(
                label.text, (label.x or 0, label.y), (0, 0), textcoords="offset points", **style
            )
            text.set_gid(f"label-{position}")
            self._texts.append(text)
            self._leaders.append(Line2D([], [], color="#555555", linewidth=0.35, zorder=2.5))
            axes.add_artist(self._leaders[-1])
        self.set_in_layout(False)
        axes.add_artist(self)
        self._place()

    @property
    def unplaced(self) -> list[int]:
        """The positions of the labels that found no room, and are hidden."""
        return [position for position, text in enumerate(self._texts) if not text.get_visible()]

    def draw(self, renderer: RendererBase) -> None:
        self._place()

    def _place(self) -> None:
        axes = self._panel
        scale = 72 / axes.figure.dpi
        view = np.array([*np.multiply(axes.bbox.size, scale), *axes.viewLim.extents])
        if np.allclose(view, self._view, rtol=1e-4, atol=0):
            return
        self._view = view

        def in_points(data: Any) -> Floats:
            pairs = np.asarray(data, dtype=float).reshape(-1, 2)
            return np.asarray(axes.transData.transform(pairs) * scale, dtype=float)

        left, levels = axes.get_xlim()[0], np.array([label.x is None for label in self._labels], bool)
        anchors = in_points([(left if label.x is None else label.x, label.y) for label in self._labels])
        strokes = [_along(a, b) for line in self._lines for a, b in pairwise(in_points(line))]
        # Of thousands of points, most fall on the same spot.
        bystanders = np.unique(in_points(self._others).round(), axis=0)
        ink = np.vstack([_NO_POINTS, *strokes])
        room = _Room(np.array(axes.bbox.extents) * scale, anchors[~levels], bystanders, ink)
        for at, (anchor, text, line) in enumerate(zip(anchors, self._texts, self._leaders, strict=True)):
            found = (room.take_on_line if levels[at] else room.take)(anchor, self._sizes[at])
            text.set_visible(found is not None)
            centre, leader = found or (anchor, _NO_POINTS)
            text.set_position(tuple(centre - anchor))
            ends = axes.transData.inverted().transform(leader[[0, -1]] / scale) if len(leader) else leader
            line.set_data(ends[:, 0], ends[:, 1])
