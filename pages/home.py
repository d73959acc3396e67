"""What SGD Lab is, and the way into each page."""

import streamlit as st

from sgd_lab.lessons.catalogue import LESSONS
from sgd_lab.stage import component as stage
from sgd_lab.text import literal
from sgd_lab.ui.navigation import PAGES, page
from sgd_lab.views.example import example

st.title("SGD Lab", anchor=False)
st.markdown(
    "Stochastic gradient descent learns from a few rows at a time. Here you can watch it do so on real data, "
    "change it as it runs, and see every run beside the exact answer."
)
with st.container(key="example"):
    stage.play(example())

ways_in = {name: about for name, (_, about) in PAGES.items() if about}
for column, (name, about) in zip(st.columns(len(ways_in), border=True), ways_in.items(), strict=True):
    column.page_link(page(name), icon=":material/arrow_forward:", icon_position="right")
    column.caption(about)

st.subheader("Lessons", anchor=False)
st.caption(
    "Each asks you to predict, then answers on the real page. The first six make one lecture, and the rest another."
)
lessons = list(LESSONS.items())
lectures = lessons[: len(lessons) // 2], lessons[len(lessons) // 2 :]
for column, part in zip(st.container(key="lessons").columns(2), lectures, strict=True):
    with column.container(gap=None):
        for name, lesson in part:
            st.page_link(
                page(lesson.page), label=literal(f"{lesson.number}. {lesson.title}"), query_params={"lesson": name}
            )
