"""A lesson on its page: the question, the answer, and the way on. The sliders stay live throughout."""

from collections.abc import Callable

import streamlit as st

from sgd_lab.lessons.progress import closed, go_to, lesson_of
from sgd_lab.settings.values import Settings
from sgd_lab.ui.navigation import page
from sgd_lab.ui.widgets import sending


def title(settings: Settings) -> str:
    return f"Lesson {lesson.number}: {lesson.title}" if (lesson := lesson_of(settings)) else ""


def show(settings: Settings) -> None:
    if not (lesson := lesson_of(settings)):
        return
    number, answered, count = settings["step"], settings["answer"], len(lesson.steps)
    step = lesson.steps[number - 1]
    word, text = ("Answer", step.explanation) if answered else ("Predict", step.question)

    def going(step: int, answered: bool) -> Callable[[], None]:
        return sending(settings, lambda current: go_to(current, step, answered) if lesson_of(current) else current)

    def finish() -> None:
        sending(settings, closed)()
        if not settings["present"]:  # in front of a class, the last run stays up
            st.switch_page(page("home"))

    back = (number, False) if answered else (number - 1, True)
    label, onward = "Show the answer", going(number, True)
    if answered:
        label, onward = ("Next", going(number + 1, False)) if number < count else ("Finish", finish)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="lesson"):
        st.markdown(f"**{word} ({number} of {count}).** {text}", width="stretch")
        st.button("Back", "lesson-back", on_click=going(*back), disabled=not back[0])
        st.button(label, "lesson-on", on_click=onward, type="primary")  # one key, so it keeps the keyboard's focus
        hint = "Leave the lesson, and keep its settings."
        st.button("Close", help=hint, on_click=sending(settings, closed), type="tertiary")
