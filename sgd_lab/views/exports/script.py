"""The Python script that repeats a run."""

from sgd_lab.runs.run import Run
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings import method, race
from sgd_lab.settings.values import Settings
from sgd_lab.text import Name, call_text
from sgd_lab.views import landscape

FILE_NAME = "sgd_run.py"
_HOW_TO_RUN = f'''"""Repeats a run from SGD Lab.

Install SGD Lab once, with `pip install .` in a copy of its repository. Then run:

    python {FILE_NAME}
{{}}"""
'''


def _cells(text: str, most_lines: int | None) -> list[str]:
    """`repr` keeps users' text inside its quotes, whatever it holds."""
    lines = text.splitlines(keepends=True)
    shown = [f"    {line!r}" for line in lines[:most_lines]]
    if len(shown) < len(lines):
        shown.append(f"    ...  # and {len(lines) - len(shown):,} more lines, which the download has")
    return ["CELLS = (", *shown, ")", ""]


def _race(settings: Settings) -> list[str]:
    rivals = [
        {"rule": one["rule"], "learning_rate": one["rate"], "momentum": method.momentum(one)}
        for one in race.entrants(settings)[1:]
    ]
    return [
        "",
        "# Its rivals have the same start and the same batches.",
        "rivals = {}",
        "for changes in [",
        *(f"    {changes!r}," for changes in rivals),
        "]:",
        '    rival = rivals[changes["rule"]] = clone(model).set_params(**changes).fit(data.X_train, data.y_train)',
        "    print(changes, rival.history(data.X_train, data.y_train).tail(1), sep='\\n')",
    ]


def of_a_walk(settings: Settings) -> str:
    is_typed = settings.applies("formula")
    function = call_text("landscape", settings["formula"]) if is_typed else f"LANDSCAPES[{settings['function']!r}]"
    lines = [
        _HOW_TO_RUN.format(""),
        *(["from sgd_core.formulas import landscape"] if is_typed else []),
        f"from sgd_core.landscapes import {'' if is_typed else 'LANDSCAPES, '}walk",
        "",
        f"function = {function}",
    ]
    for one in race.entrants(settings):
        lines += [
            "",
            f"path, slopes = {call_text('walk', Name('function'), **landscape.arguments(one))}",
            f'print({method.title(one["rule"])!r}, "ends at", path[-1], "at a height of", function.height(path[-1]))',
        ]
    return "\n".join(lines) + "\n"


def script(settings: Settings, workspace: Workspace, run: Run, most_lines: int | None = None) -> str:
    """`most_lines` shortens pasted cells, for showing the script on a page."""
    model, file = run.estimator, workspace.origin.request.file if workspace.origin else None
    kind, loader = type(model).__name__, workspace.source.split("(")[0]
    # With the iterations set, "auto" means these.
    defaults = (
        type(model)().get_params() | {"sampling": "random"} | ({"lam": 0} if run.data.task == "regression" else {})
    )
    # Beyond the settings that shape every run, only those that were changed.
    stated = {key: value for key, value in model.get_params().items() if value != defaults[key] or key == "schedule"}
    score = "R squared" if run.data.task == "regression" else "Accuracy"
    needs_file = file is not None and file.text is None
    lines = [
        _HOW_TO_RUN.format("\nRun it from the folder that holds your data file.\n" if needs_file else ""),
        *(["from sklearn.base import clone", ""] if race.is_on(settings) else []),
        f"from sgd_core import {kind}, {loader}",
        "",
        *(_cells(file.text, most_lines) if file and file.text is not None else []),
        f"data = {workspace.source}",
        f"model = {call_text(kind, **stated)}",
        "model.fit(data.X_train, data.y_train)",
        "",
        "print(model.history(data.X_train, data.y_train).tail())",
        f'print("{score} on the training rows:", model.score(data.X_train, data.y_train))',
        *([f'print("{score} on the test rows:", model.score(data.X_test, data.y_test))'] if run.test else []),
        *(_race(settings) if race.is_on(settings) else []),
    ]
    return "\n".join(lines) + "\n"
