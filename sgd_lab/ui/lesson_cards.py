"""The home page's lessons: a card for each, with a picture, in units."""

from itertools import groupby

import streamlit as st

from sgd_lab.lessons.catalogue import LESSONS
from sgd_lab.stage.files import picture_url
from sgd_lab.text import literal
from sgd_lab.ui.navigation import page


def show() -> None:
    for place, (unit, names) in enumerate(groupby(LESSONS, lambda name: LESSONS[name].unit), 1):
        st.subheader(literal(f"Unit {place}: {unit}"), anchor=False)
        with st.container(horizontal=True, key=f"unit-{place}"):
            for name in names:
                lesson = LESSONS[name]
                with st.container(border=True, gap=None, key=f"card-{name}"):
                    if url := picture_url(name):
                        st.html(f'<img src="{url}" alt="" width="480" height="300">')
                    label = literal(f"{lesson.number}. {lesson.title}")
                    st.page_link(page(lesson.page), label=label, query_params={"lesson": name})
