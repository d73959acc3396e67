"""Which classes a run gets right, beside what always guessing the commonest class would get."""

import numpy as np

from sgd_core.problems.classification import ClassificationProblem, predicted_codes
from sgd_lab.runs.run import Run
from sgd_lab.text import html_table, percent


def confusion(run: Run, problem: ClassificationProblem) -> np.ndarray:
    """Rows counted by true class, then predicted class."""

    def count() -> np.ndarray:
        size = len(problem.classes)
        pairs = problem.codes * size + predicted_codes(problem.scores(run.estimator.run_.result[-1]))
        return np.bincount(pairs[problem.codes >= 0], minlength=size**2).reshape(size, size)

    return run.facts.get(problem, count)


def results(run: Run) -> str:
    rows = run.rows
    problem, part = (rows.test, "test") if rows.test else (rows.train, "training")
    counts, classes = confusion(run, problem), problem.classes
    commonest, totals = np.bincount(rows.train.codes).argmax(), counts.sum(axis=1)
    subject = "The average's accuracy" if run.is_average else "Accuracy"
    caption = (
        f"{subject} on the {problem.n_rows:,} {part} rows: {percent(counts.trace() / problem.n_rows)}. "
        f"Always answering {classes[commonest]} gets {percent(totals[commonest] / problem.n_rows)}."
    )
    header = ["True class", *(f"Predicted {label}" for label in classes), "Recall", "Baseline's recall"]
    body = (
        [
            label,
            *(f"{count:,}" for count in counts[i]),
            percent(counts[i, i] / totals[i]) if totals[i] else "–",
            percent(float(i == commonest)),
        ]
        for i, label in enumerate(classes)
    )
    return html_table(caption, header, body)
