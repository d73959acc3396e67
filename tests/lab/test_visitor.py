"""The one store of state, and its jobs."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from sgd_lab.session.jobs import Abandoned, BackgroundWork, Jobs
from sgd_lab.session.visitor import Visitor
from sgd_lab.settings import pins
from sgd_lab.settings.values import Settings
from sgd_lab.stage import socket
from sgd_lab.stage.socket import answer
from sgd_lab.views import pipeline


def on_regression(**link):
    visitor = Visitor()
    visitor.arrive("regression", link)
    return visitor


def test_no_change_is_lost_between_threads():
    visitor = on_regression()

    def add_one(_):
        visitor.change("regression", lambda settings: settings.choose(seed=settings["seed"] + 1))
        visitor.snapshot("regression")

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(add_one, range(400)))
    assert visitor.settings("regression")["seed"] == 400


def test_a_snapshot_stays_as_it_was():
    visitor = on_regression(k="5")
    before, version = visitor.snapshot("regression")
    reply = answer(visitor, {"page": "regression", "values": {"k": "7"}})
    assert (before.settings["k"], reply["link"]["k"], reply["version"]) == (5, "7", version + 1)


def test_the_address_counts_on_arrival_only():
    visitor = on_regression(k="5")
    visitor.arrive("regression", {"k": "9"})
    assert visitor.settings("regression")["k"] == 5


def test_charts_that_are_on_show_are_not_sent_again():
    visitor = on_regression()
    while (first := answer(visitor, {"page": "regression"}))["waiting"]:
        pass
    again = answer(visitor, {"page": "regression", "drawn": first["digest"]})
    assert (bool(first["charts"]), again["charts"], again["digest"]) == (True, None, first["digest"])


def test_a_newer_job_stops_the_older_but_a_stale_snapshot_stops_nothing():
    jobs, may_report, stopped = Jobs(), Event(), Event()

    def slow(progress):
        may_report.wait()
        with pytest.raises(Abandoned):
            progress(0.5)
        stopped.set()

    current, stale = BackgroundWork(jobs, lambda: True), BackgroundWork(jobs, lambda: False)
    assert current.result("run", 1, slow, patience=0) is None
    assert current.result("run", 2, lambda _: "new", patience=60) == "new"
    assert stale.result("run", 3, lambda _: "old", patience=60) is None
    assert current.result("run", 2, lambda _: "again") == "new"
    may_report.set()
    assert stopped.wait(60)


def test_a_job_that_waits_for_rest_does_not_start_before():
    started = []
    assert BackgroundWork(Jobs(), lambda: True).result("advice", 1, started.append, rest=60) is None
    assert not started


@pytest.mark.parametrize("page", ["regression", "pegasos", "gradient-descent"])
def test_a_pin_holds_every_setting_of_the_run(page):
    other = {"rule": "adam", "loss": "huber", "kernel": "on", "seed": "4", "noise": "2", "start": "1,2", "stop": "0.01"}
    settings = Settings(page, n_features=1).read(other)
    moved = pins.toggled(settings).read({"rule": "sgd", "kernel": "off", "seed": "0", "start": "0", "iterations": "3"})
    assert pins.pinned(moved).about("run") == settings.about("run")


def test_a_fault_is_answered_and_loses_no_setting(monkeypatch):
    monkeypatch.delattr(pipeline, "scene")
    visitor = on_regression(k="5")
    reply = json.loads(socket._reply(visitor.token, '{"page": "regression", "values": {"rate": "0.2"}}'))
    assert "a fault in the app" in reply["scene"]
    assert (reply["link"]["k"], reply["link"]["rate"], reply["waiting"]) == ("5", "0.2", [])
