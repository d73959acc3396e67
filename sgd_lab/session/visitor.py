"""The one owner of a visitor's state. Streamlit and the stage's socket both send it changes, and read from it."""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from weakref import WeakValueDictionary

from sgd_core import from_points
from sgd_lab.charts.scene import Click
from sgd_lab.lessons.catalogue import LESSONS
from sgd_lab.lessons.progress import open_link
from sgd_lab.memo import Memo
from sgd_lab.models import model_of
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.session.desk import Desk
from sgd_lab.session.jobs import BackgroundWork, Jobs
from sgd_lab.settings.values import Settings
from sgd_lab.text import call_text
from sgd_lab.views import pipeline
from sgd_lab.views.compare import studies
from sgd_lab.views.snapshot import Snapshot

Change = Callable[[Settings], Settings]

BY_TOKEN: "WeakValueDictionary[str, Visitor]" = WeakValueDictionary()  # a visitor lasts as long as their session


class Visitor:
    def __init__(self) -> None:
        self.token = secrets.token_hex(32)  # only their own tab is told it
        self.desk = Desk(on_new_upload=self._forget_upload)
        self.page = ""
        self.version = 0  # counts the changes, so that each part of the page can tell when it is behind
        self._new_page = ""  # one reached from another, with no link and no settings of its own yet
        self._settings: dict[str, Settings] = {}
        self._trained_on: Settings | None = None  # as the latest training page was left
        self._brought: Settings | None = None  # and as it was when Compare was last entered
        self._jobs, self._drawings, self._lock = Jobs(), Memo(2), threading.RLock()
        BY_TOKEN[self.token] = self

    def settings(self, page: str) -> Settings:
        return self._settings.get(page) or Settings(page)

    def change(self, page: str, change: Change) -> Settings:
        """The new settings may be another page's, and are then kept for that one."""
        with self._lock:
            settings = change(self.settings(page))
            self._settings[settings.page] = settings
            self.version += 1
        return settings

    def click(self, page: str, click: Click) -> Settings:
        now, _ = self.snapshot(page)
        return self.change(page, lambda settings: pipeline.clicked(replace(now, settings=settings), click))

    def open(self, page: str, link: Mapping[str, str], brought: Settings | None = None) -> Settings:
        """Start afresh from a link."""
        settings = open_link(page, link)
        return self.change(
            page, lambda _: studies.entered(settings, brought) if settings.page == "compare" else settings
        )

    def recall(self, page: str, link: Mapping[str, str] | None) -> None:
        """What the tab remembers of a page from before a reload. It counts only if that page is new to the server."""
        if self._new_page == page:
            self._new_page = ""
            if link:
                self.open(page, link, self._brought)

    def arrive(self, page: str, link: Mapping[str, str]) -> str:
        """The address counts on arrival only, as after that it trails the settings. Returns the page to show."""
        if page == self.page:
            return page
        self._jobs.abandon()
        if self.page in ("regression", "pegasos") and (left := self.settings(self.page)).n_features:
            self._trained_on = left
        self._new_page = page if self.page and not link and page not in self._settings else ""
        self.page = page
        if page == "home" and (lesson := LESSONS.get(link.get("lesson", "").lower())):
            page = lesson.page
        if link and page in pipeline.VIEWS and page != "home":
            return self.open(page, link).page
        if page == "compare":  # data that was brought before must not displace what was compared since
            latest, earlier = self._trained_on, self._brought
            is_news = latest and (not earlier or studies.brought(earlier) != studies.brought(latest))
            self._brought = latest
            self.change(page, lambda settings: studies.entered(settings, latest if is_news else None))
        return page

    def own_data(self, settings: Settings) -> Workspace:
        task, points = model_of(settings).task, list(settings["points"])
        if settings["dataset"] == "upload":
            return self.desk.workspace(task)
        source = call_text("from_points", points, task)
        return self._drawings.get(source, lambda: Workspace(from_points(points, task), source))

    def snapshot(self, page: str, at_once: bool = False) -> tuple[Snapshot, int]:
        """And its version. With `at_once`, whatever is asked of it is worked out there and then."""
        with self._lock:
            settings, version = self.settings(page), self.version
        work = Work() if at_once else BackgroundWork(self._jobs, lambda: (self.page, self.version) == (page, version))
        now = pipeline.snapshot(settings, self.own_data, work)
        with self._lock:
            if self.version == version:  # later changes start from settings that fit their data
                self._settings[page] = now.settings
        return now, version

    def _forget_upload(self) -> None:
        """A changed upload opens on its own settings, not on those tuned to the last one."""
        for page, settings in list(self._settings.items()):
            if settings.get("dataset") == "upload":
                self.change(page, lambda old: old.without("features", *old.following("features")))
