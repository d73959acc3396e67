"""How a scene travels to the stage."""

import base64
import json
from dataclasses import is_dataclass, replace
from typing import Any

import numpy as np

from sgd_lab.charts.scene import Scene


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, np.generic):
        return value.item()
    # Plotly's own typed-array form, which is many times quicker than a list of numbers.
    array = np.ascontiguousarray(value, "<f4" if value.dtype == np.float32 else "<f8")
    shape = {"shape": ",".join(map(str, array.shape))} if array.ndim > 1 else {}
    return {"dtype": f"f{array.itemsize}", "bdata": base64.b64encode(array.tobytes()).decode(), **shape}


def _to_json(value: Any) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"), allow_nan=False)


def message(scene: Scene, drawn: str | None = None) -> dict[str, Any]:
    """The charts travel apart, and only if their digest is not that of those already `drawn`."""
    charts = _to_json(scene.charts)
    digest = None if scene.charts is None else str(hash((charts, scene.view)))
    return {
        "scene": _to_json(replace(scene, charts=None)),
        "digest": digest,
        "charts": charts if digest != drawn else None,
    }
