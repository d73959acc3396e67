"""From a page's settings to the estimator that they describe."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sgd_core import Dataset, GradientDescentRegressor, KernelPegasosClassifier, PegasosClassifier

KERNEL_CHECKPOINTS = 40  # each has a curved boundary to trace and to send


def _run(values: Mapping[str, Any]) -> dict[str, Any]:
    names = {"batch_size": "k", "iterations": "iterations", "random_state": "seed", "average": "average"}
    return {parameter: values[key] for parameter, key in names.items()}


def regressor(values: Mapping[str, Any], data: Dataset) -> GradientDescentRegressor:
    line = (*[values["slope"]] * len(data.feature_names), values["intercept"])
    return GradientDescentRegressor(
        learning_rate=values["rate"],
        schedule=values["schedule"],
        init=line if values["init"] == "point" else values["init"],
        tolerance=None if values["stop"] == "off" else float(values["stop"]),
        standardize={"on": True, "off": False}.get(values["standardize"], "whiten"),
        momentum=values["momentum"],
        **_run(values),
    )


def classifier(values: Mapping[str, Any], data: Dataset) -> PegasosClassifier | KernelPegasosClassifier:
    if values["kernel"]:
        make: Any = partial(KernelPegasosClassifier, width=values["width"], checkpoints=KERNEL_CHECKPOINTS)
    else:
        make = partial(PegasosClassifier, projection=values["projection"], fit_intercept=values["bias"])
    return make(
        lam=values["lam"],
        standardize=False if values["standardize"] == "off" else "auto",
        balanced=values["balanced"],
        positive=data.positive,
        **_run(values),
    )


def model_for(values: Mapping[str, Any], data: Dataset) -> Any:
    return (regressor if data.task == "regression" else classifier)(values, data)


class Name(str):
    """An argument that is code of ours, and so stands in a call without quotes."""

    def __repr__(self) -> str:
        return str(self)


def call_text(name: str, *arguments: Any, **options: Any) -> str:
    """Python source for a call. `repr` keeps users' text inside its quotes, whatever it holds."""
    parts = [*map(repr, arguments), *(f"{key}={value!r}" for key, value in options.items())]
    if len(line := f"{name}({', '.join(parts)})") <= 70:
        return line
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def identity(model: Any) -> tuple[Any, ...]:
    """Equal for two unfitted estimators that would give the same run."""
    return type(model), *vars(model).values()
