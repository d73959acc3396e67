"""A lesson on its page: the question, the answer, and the way on. The sliders stay live throughout."""

import streamlit as st

from sgd_lab.lessons.catalogue import LESSONS, Lesson
from sgd_lab.navigation import page
from sgd_lab.settings.state import Settings

_PLACE = ("lesson", "step", "answer")
_STYLE = ("present", "show")


def _lesson(settings: Settings) -> Lesson | None:
    return LESSONS.get(settings["lesson"])


def _go(settings: Settings, lesson: Lesson, step: int, answered: bool) -> None:
    kept = {key: settings[key] for key in ("lesson", *_STYLE)}
    settings.load(lesson.link(step, answered))
    # Presenter mode shows what the teacher chose, and what this step talks about.
    needed = (*settings.chosen.get("show", ()), *["step"] * (settings.chosen.get("tab") == "step"))
    kept["show"] = tuple(dict.fromkeys((*kept["show"], *needed)))
    settings.chosen |= kept | {"step": step, "answer": answered}


def _onward(settings: Settings, lesson: Lesson) -> None:
    if settings["answer"] and settings["step"] == len(lesson.steps):
        settings.forget(*_PLACE)
        if not settings["present"]:  # in front of a class, the last run stays up
            st.switch_page(page("home"))
        return
    _go(settings, lesson, settings["step"] + settings["answer"], not settings["answer"])


def follow_link(settings: Settings) -> None:
    """A link that names a lesson gets that lesson's settings, under any that it states itself."""
    if lesson := _lesson(settings):
        if lesson.page != settings.page:
            st.switch_page(page(lesson.page), query_params=settings.chosen_texts())
        step = settings.chosen["step"] = min(settings["step"], len(lesson.steps))
        if not {"dataset", "function"} & settings.chosen.keys():  # the address bar always states one
            stated, notices = settings.chosen, settings.notices
            _go(settings, lesson, step, settings["answer"])
            settings.chosen, settings.notices = settings.chosen | stated, notices


def title(settings: Settings) -> str:
    return f"Lesson {lesson.number}: {lesson.title}" if (lesson := _lesson(settings)) else ""


def show(settings: Settings) -> None:
    if not (lesson := _lesson(settings)):
        return
    number, answered, count = settings["step"], settings["answer"], len(lesson.steps)
    step = lesson.steps[number - 1]
    word, text = ("Answer", step.explanation) if answered else ("Predict", step.question)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="lesson"):
        st.markdown(
            f"**{word} ({number} of {count}).** {text}",
            width="stretch",
        )
        back = (number, False) if answered else (number - 1, True)
        st.button("Back", on_click=_go, args=(settings, lesson, *back), disabled=not back[0], key="lesson-back")
        # One button throughout, so that it keeps the keyboard's focus.
        label = "Show the answer" if not answered else "Next" if number < count else "Finish"
        st.button(label, type="primary", key="lesson-on", on_click=_onward, args=(settings, lesson))
        st.button(
            "Close",
            on_click=settings.forget,
            args=_PLACE,
            type="tertiary",
            help="Leave the lesson, and keep its settings.",
        )
