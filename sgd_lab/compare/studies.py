"""Comparisons that are one click away. Each is only a link; its conclusion comes from the runs."""

from sgd_core.data import rcv1
from sgd_lab.settings.state import Settings

_CORPUS = {"model": "pegasos", "iterations": "100", "projection": "on", "bias": "off"}

STUDIES: dict[str, dict[str, str]] = {
    "1. Learning rates": {"dataset": "line", "vary": "rate", "values": "0.001,0.01,0.05,0.6,1.1", "map": "on"},
    "2. Full batch, mini-batch, K = 1": {
        "dataset": "line",
        "rows": "10000",
        "vary": "k",
        "values": "1,32,7500",
        "rate": "0.2",
        "iterations": "1500",
        "suit": "on",
        "x": "examples",
    },
    "3. RCV1: λ": {**_CORPUS, "vary": "lam", "values": "10,1,0.0001,1e-5,1e-6,1e-8", "k": "1000"},
    "4. RCV1: batch size": {**_CORPUS, "vary": "k", "values": "1,50,100,250,500,1000,3000", "lam": "1e-6"},
}


def open_study(settings: Settings, name: str) -> None:
    """The RCV1 studies use an uploaded LIBSVM file if that is the data on show, else RCV1 or its stand-in."""
    keep_upload = settings["dataset"] == "upload" and settings["model"] == "pegasos"
    corpus = "upload" if keep_upload else "rcv1" if rcv1.is_fetched() else "corpus"
    style = {key: text for key, text in settings.chosen_texts().items() if key in ("present", "show")}
    settings.load({"dataset": corpus} | STUDIES[name] | style)


def is_open(settings: Settings, name: str) -> bool:
    return all(settings[key] == settings.table[key].parse(text) for key, text in STUDIES[name].items())
