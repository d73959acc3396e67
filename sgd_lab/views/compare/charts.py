"""The Compare page's charts."""

import numpy as np

from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Chart
from sgd_lab.models import model_of
from sgd_lab.runs.run import History
from sgd_lab.settings.values import Settings
from sgd_lab.text import number
from sgd_lab.views.compare.plan import Grid
from sgd_lab.views.compare.series import NAMES, SHARES, Series, is_minimised, of_whom, shown

AGAINST = {"iterations": "iteration", "epochs": "epoch", "examples": "examples seen"}


def overlay(compared: list[Series], part: str, name: str, settings: Settings) -> Chart:
    by_examples, traces, medians, last = settings["x"] == "examples", [], [np.ones(0)], 0.0
    steps: dict[str, object] = {}
    for series in compared:
        x = {"examples": series.examples, "epochs": series.examples / series.runs[0].n_rows}.get(
            settings["x"], series.iterations
        )
        color = f.SWEEP[round(series.position * (len(f.SWEEP) - 1))]
        if by_examples:  # a log axis has no 0; and nothing changes until a batch is done
            x, steps = np.maximum(x, 0.7), {"line": {"color": color, "width": 2.2, "shape": "hv"}}
        if series.runs[1:]:
            curves = series.curves(part, name)
            band = np.append(x, x[::-1]), np.append(curves.min(axis=0), curves.max(axis=0)[::-1])
            traces.append(f.line(None, *band, color, 0, fill="toself", fillcolor=f"{color}30"))
        medians.append(series.median(part, name))
        traces.append(f.line(series.label, x, medians[-1], color, 2.2) | steps)
        last = max(last, x[-1])

    values = np.concatenate(medians) if compared else np.ones(1)
    if name in SHARES:
        y = f.axis("share of rows", (-0.02, 1.02), tickformat=".0%")
    else:
        # A run that blows up leaves through the top. PEGASOS's first steps are huge by design, and fit a log axis.
        ceiling = (100 if model_of(settings).can_diverge else np.inf) if settings["log"] else 2
        y = f.loss_axis(NAMES[name], values.min(), min(values.max(), ceiling * values[0]), settings["log"])
    # One line can serve only if all the runs have the same optimum.
    optima = {series.optimum.value for series in compared if series.optimum}
    if is_minimised(compared, part, name) and len(optima) == 1 and all(series.optimum for series in compared):
        traces.append(f.level("optimum", last, optima.pop()) | {"line": {"color": f.EXACT, "dash": "dot"}})
    axes = f.layout(f.iteration_axis(last, AGAINST[settings["x"]]), y)
    alt = "Final values: " + "; ".join(f"{s.label}, {shown(name, s.median(part, name)[-1])}" for s in compared)
    title = f"{part.capitalize()} {NAMES[name]}{of_whom(compared)}"
    return Chart(name, title, alt, traces, axes)


def heat_map(grid: Grid, runs: list[list[History | None]], settings: Settings, has_test: bool) -> Chart:
    name = model_of(settings).score

    def cell(run: History | None) -> tuple[float, str]:
        if not run or run.status == "diverged":
            return np.nan, "✕" if run else ""
        final = (run.test or run.train)[name][-1]
        return final, shown(name, final) if name in SHARES else number(final)

    table = [[cell(run) for run in row] for row in runs]
    finals = np.array([[final for final, _ in row] for row in table])
    labels = [[label for _, label in row] for row in table]
    lowest = max(np.nanmin(np.append(finals, np.inf)), 1e-3 if name == "error" else 1e-300)
    cells = {
        "type": "heatmap",
        "x": np.arange(len(grid.sizes)),
        "y": np.arange(len(grid.values)),
        "z": np.where(np.isnan(finals), -1, np.sqrt(np.log10(np.clip(finals / lowest, 1, 10)))),
        "zmin": -1,
        "zmax": 1,
        # Stronger is better. The first half of the scale is for runs that diverged or are not done.
        "colorscale": [
            [0, "rgba(138,143,152,0.1)"],
            [0.49, "rgba(138,143,152,0.1)"],
            [0.5, "rgba(43,131,214,0.55)"],
            [1, "rgba(43,131,214,0.08)"],
        ],
        "text": labels,
        "texttemplate": "%{text}",
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }

    def labelled(title: str, values: list[str]) -> dict[str, object]:
        ticks = {"tickvals": list(range(len(values))), "ticktext": values, "showgrid": False, "fixedrange": True}
        return f.axis(title, (-0.5, len(values) - 0.5), **ticks)

    x = labelled("Batch size K", [f"{size:,}" for size in grid.sizes])
    y = labelled(settings.table[grid.key].label, [number(value) for value in grid.values])
    whose = " of the average" if settings["average"] else ""
    if settings["vary"] not in (grid.key, "k"):  # the map has only one value of that
        whose += f", for {settings.table[settings['vary']].named(settings[settings['vary']])}"
    title = f"Final {'test' if has_test else 'training'} {NAMES[name]}{whose} (✕ diverged; click to open)"
    alt = "From the smallest value up: " + "; ".join(", ".join(row) for row in labels).replace("✕", "diverged")
    return Chart("map", title, alt, [cells], f.layout(x, y, left=66), pointer="click")
