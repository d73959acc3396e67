"""Comparisons that are one click away. Each is only a link; its conclusion comes from the runs."""

from typing import Any

from sgd_core.data import rcv1
from sgd_lab.lessons.progress import closed
from sgd_lab.settings.values import Settings

_CORPUS = {"model": "pegasos", "iterations": "100", "projection": "on", "bias": "off"}
_DATA_NAMES = {"line": "synthetic", "corpus": "synthetic corpus", "rcv1": "RCV1", "upload": "your data"}
_METHOD = ("loss", "rule", "penalty", "degree", "sampling", "kernel", "width")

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
    "3. Lambda": {**_CORPUS, "vary": "lam", "values": "10,1,0.0001,1e-5,1e-6,1e-8", "k": "1000"},
    "4. Batch size": {**_CORPUS, "vary": "k", "values": "1,50,100,250,500,1000,3000", "lam": "1e-6"},
}


def opened(settings: Settings, name: str) -> Settings:
    """The studies of text use the upload if that is the data on show, else RCV1 or its stand-in."""
    keeps_upload = settings["dataset"] == "upload" and settings.model == "pegasos"
    corpus = "upload" if keeps_upload else "rcv1" if rcv1.is_fetched() else "corpus"
    return settings.only("audience").read({"dataset": corpus} | STUDIES[name])


def label(settings: Settings, name: str) -> str:
    return f"{name} ({_DATA_NAMES[opened(settings, name)['dataset']]})"


def is_open(settings: Settings, name: str) -> bool:
    study = opened(settings, name)
    return all(settings.get(key) == study[key] for key in ("dataset", *STUDIES[name]))


def brought(training: Settings) -> dict[str, Any]:
    """What Compare takes over from a training page: its data, and any choice of method. A race is compared."""
    stated = training.link()
    method = {key: training[key] for key in _METHOD if key in stated}
    rules = {"vary": "rule", "values": training["race"]} if training.get("race") else {}
    return {"model": training.page, **training.about("data"), **method, **rules}


def entered(settings: Settings, training: Settings | None = None) -> Settings:
    """Compare takes over from a training page, if given one. With nothing chosen, it is the first study."""
    data = brought(training) if training else {}
    if any(settings.get(key) != value for key, value in data.items()):
        return closed(settings.only("audience")).choose(**data)
    is_new = not settings.only("data", "run", "view").chosen
    return opened(settings, next(iter(STUDIES))).saying(*settings.notices) if is_new else settings
