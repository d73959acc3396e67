"""Where a visitor is in a lesson, and the settings of each place in it."""

from collections.abc import Mapping

from sgd_lab.lessons.catalogue import LESSONS, Lesson, Step
from sgd_lab.settings.values import Settings


def lesson_of(settings: Settings) -> Lesson | None:
    return LESSONS.get(settings["lesson"])


def question(settings: Settings) -> Step | None:
    """The step that the class is predicting, if it is."""
    lesson = lesson_of(settings)
    return lesson.steps[settings["step"] - 1] if lesson and not settings["answer"] else None


def go_to(settings: Settings, step: int, answered: bool) -> Settings:
    stated = Settings(settings.page).read(LESSONS[settings["lesson"]].link(step, answered))
    # Presenter mode shows what the teacher chose, and what this step talks about.
    show = [*settings["show"], *stated.chosen.get("show", ())]
    if stated.get("tab") == "step":
        show.append("step")
    place = {"step": step, "answer": answered, "show": tuple(dict.fromkeys(show))}
    return stated.choose(**settings.about("audience") | place)


def closed(settings: Settings) -> Settings:
    return settings.without("lesson", "step", "answer")


def reset(settings: Settings) -> Settings:
    """Back to how the lesson's step opens, or else the data."""
    if lesson_of(settings):
        return go_to(settings, settings["step"], settings["answer"])
    return settings.only("data", "audience")


def open_link(page: str, link: Mapping[str, str]) -> Settings:
    """A link that names a lesson gets that lesson's page and settings, under any that it states itself."""
    name = link.get("lesson", "").lower()
    if "formula" in link:
        link = {**link, "function": "typed"}
    if not (lesson := LESSONS.get(name)):
        settings = closed(Settings(page).read(link))
        return settings.noting(f"Ignored lesson = “{name[:30]}”: there is no such lesson.") if name else settings
    stated = Settings(lesson.page).read(link)
    place = {"lesson": name, "step": min(stated["step"], len(lesson.steps))}
    settings = stated.choose(**place)
    if not {"dataset", "function"} & stated.chosen.keys():  # the address bar always states one
        settings = go_to(settings, settings["step"], settings["answer"]).choose(**{**stated.chosen, **place})
    return settings.noting(*stated.notices)
