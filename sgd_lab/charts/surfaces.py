"""A filled surface, in the one colour scale that every loss and function has: the stronger, the lower."""

from base64 import b64encode
from typing import Any

import numpy as np
from contourpy import contour_generator
from plotly.colors import sample_colorscale

HIGH_TO_LOW = ("#ffd166", "#ffa630", "#f7742e", "#e04a3f")
NOTE = "stronger colour is lower"
BANDS = 14
REACH = 5  # times the box. Equal scales widen the view past it, by as much as the window's shape demands.
UNITS = 50_000  # a side of the picture, in whole numbers

_COLOURS = sample_colorscale(list(HIGH_TO_LOW), BANDS)


def spaced(count: int) -> np.ndarray:
    """Points from −REACH to REACH, most of them between −1 and 1."""
    along = np.linspace(-1, 1, count)
    return 1.6 * along + (REACH - 1.6) * along**7


def _outline(points: np.ndarray, offsets: np.ndarray) -> str:
    rings = (np.diff(ring, axis=0, prepend=0).ravel().tolist() for ring in np.split(points, offsets[1:-1]))
    return "".join(f"M{ring[0]} {ring[1]}l{' '.join(map(str, ring[2:]))}z" for ring in rings)


def filled(x: np.ndarray, y: np.ndarray, heights: np.ndarray) -> dict[str, Any]:
    """A Plotly layout image, from a grid that is `spaced` both ways. As one picture, it costs a frame nothing.

    Each level is a see-through sheet over all that lies below it, so the same picture suits a light or a dark page.
    """
    in_box = np.abs(spaced(len(heights))) <= 1.25
    levels = np.nanquantile(heights[np.ix_(in_box, in_box)], np.linspace(0.99, 0.09, BANDS) ** 1.9)
    corner, size = np.array([x.min(), y.max()]), np.array([np.ptp(x), -np.ptp(y)])
    tracer, sheets = contour_generator(x, y, heights, fill_type="ChunkCombinedOffset"), []
    for level, colour in zip(levels, _COLOURS, strict=True):
        [points], [offsets] = tracer.filled(-np.inf, level)  # type: ignore[misc]
        if points is not None and offsets is not None:
            outline = _outline(np.rint((points - corner) / size * UNITS).astype(int), offsets)
            sheets.append(f'<path fill="{colour}" vector-effect="non-scaling-stroke" d="{outline}"/>')
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {UNITS} {UNITS}" preserveAspectRatio="none" '
        f'fill-opacity=".07" stroke="{HIGH_TO_LOW[-1]}" stroke-opacity=".25">{"".join(sheets)}</svg>'
    )
    place = {"x": corner[0], "y": corner[1], "sizex": size[0], "sizey": -size[1], "xref": "x", "yref": "y"}
    source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    return {"source": source, "sizing": "stretch", "layer": "below", **place}


def over(picture: dict[str, Any], layout: dict[str, Any]) -> dict[str, Any]:
    """Roundness and angles matter on a surface, so both axes have one scale."""
    x, y = layout["xaxis"] | {"showgrid": False}, layout["yaxis"] | {"showgrid": False, "scaleanchor": "x"}
    return layout | {"xaxis": x, "yaxis": y, "images": [picture]}
