"""Which classes a run gets right, beside what always guessing the commonest class would get."""

import numpy as np
import streamlit as st

from sgd_core.problems.classification import ClassificationProblem, predicted_codes
from sgd_lab.text import html_table, percent
from sgd_lab.workspace import Trial


def confusion(trial: Trial, problem: ClassificationProblem) -> np.ndarray:
    """Rows counted by true class, then predicted class."""

    def count() -> np.ndarray:
        size = len(problem.classes)
        pairs = problem.codes * size + predicted_codes(problem.scores(trial.model.run_.result[-1]))
        return np.bincount(pairs[problem.codes >= 0], minlength=size**2).reshape(size, size)

    return trial.facts.get(problem, count)


def show(trial: Trial) -> None:
    rows = trial.rows
    problem, part = (rows.test, "test") if rows.test else (rows.train, "training")
    counts, classes = confusion(trial, problem), problem.classes
    commonest, totals = np.bincount(rows.train.codes).argmax(), counts.sum(axis=1)
    caption = (
        f"Accuracy on the {problem.n_rows:,} {part} rows: {percent(counts.trace() / problem.n_rows)}. "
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
    st.html(html_table(caption, header, body))
