"""Links of the first release, each with where the curves on its loss chart ended in that release, lowest first."""

from urllib.parse import parse_qsl

import pytest

from tests.lab.pages import View

RELEASED = [
    (
        "regression?dataset=line&rate=0.2&k=32&iterations=200&seed=0"
        "&pin=rate:0.03,k:4,iterations:90,seed:3,schedule:linear,momentum:0.5",
        [5.55414623, 5.56637854, 5.57042374, 6.92298956],
    ),
    (
        "pegasos?dataset=moons&lam=0.02&k=32&iterations=600&seed=0&kernel=on"
        "&pin=lam:0.1,k:8,iterations:300,seed:0,kernel:off,bias:off",
        [0.20107786, 0.20181266, 0.38424831],
    ),
    (
        "gradient-descent?function=pits&rate=0.2&iterations=100&noise=2&start=1,2&seed=3"
        "&pin=rate:0.1,iterations:50,seed:0,start:-2.7;2.6,noise:1",
        [-1.97628473, -0.9478668, -0.63693838],
    ),
    (
        "regression?lesson=standardise&step=3&answer=on&present=on",
        [5.55414623, 5.55457926, 6.88257099, 11.87962222],
    ),
    (
        "regression?lesson=cliff&step=2&answer=on&k=40",
        [5.55414623, 8.60312523, 11.28629437],
    ),
    (
        "pegasos?dataset=drawn&points=2_1_B~1_2_B~-2_-1_A&lam=0.25&k=2&iterations=12&seed=1&at=3",
        [0.07561794, 0.12734994],
    ),
    (
        "regression?dataset=penguins&features=&standardize=whiten&stop=0.000001&init=zeros",
        [151550.43589105, 151678.78197879, 157174.42062154],
    ),
    (
        "compare?model=pegasos&dataset=rings&rate=0.03&lam=0.02&k=32&iterations=600&seed=0&kernel=on"
        "&vary=width&values=0.5,2&curve=objective",
        [0.24585908, 0.55766053],
    ),
    (
        "compare?dataset=line&lam=0.02&k=32&iterations=200&seed=0&rate=0.03&vary=k&values=6,225",
        [5.55414623, 5.55414623, 5.66165524],
    ),
]


@pytest.mark.parametrize(("link", "ends"), RELEASED)
def test_it_gives_the_same_curves(link, ends):
    page, query = link.split("?")
    view = View(page, **dict(parse_qsl(query, keep_blank_values=True)))
    [chart] = view.charts.keys() & {"loss", "objective", "height", "mse"}
    assert not view.notices
    assert sorted(view.curve(chart, name)[-1] for name in view.names(chart)) == pytest.approx(ends, rel=1e-6)
