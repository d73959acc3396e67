import pytest

from tests.lab.pages import Visit


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ({}, "Converged. It reached the global minimum at x = 0;"),
        ({"rate": 0.01}, "Too slow. It is still creeping"),
        ({"rate": 0.8}, "Converged. It reached the global minimum at x = 0, overshooting"),
        ({"rate": 1}, "Oscillating"),
        ({"rate": 1.05}, "Diverged"),
        ({"rate": 0.05, "momentum": 0.95, "iterations": 40}, "Oscillating. Momentum"),
        ({"rate": 1.5}, "Diverged"),
        ({"function": "wells"}, "Stuck in a local minimum. It stopped in the local minimum at x = 1.27; the global"),
        ({"function": "wells", "start": -0.5}, "Converged. It reached the global minimum at x = −1.53"),
        ({"function": "ripples"}, "Stuck in a local minimum"),
        ({"function": "plateau"}, "Converged"),
        ({"function": "plateau", "start": 3.5}, "Stalled. It is on level ground"),
        ({"function": "valley", "surface": "on"}, "Converged"),
        ({"function": "saddle"}, "Converged"),
        ({"function": "saddle", "start": "-2,0"}, "Stalled. It is on a saddle"),
        ({"function": "pits"}, "Stuck in a local minimum"),
    ],
)
def test_the_verdict(link, verdict):
    visit = Visit("gradient-descent", **link)
    assert visit.verdict.startswith(verdict)
    visit.check_figures()


def test_noise_usually_escapes_the_shallow_well():
    visit = Visit("gradient-descent")
    ends = [
        visit.go("home").go("gradient-descent", function="wells", noise=8, iterations=1000, seed=seed).verdict
        for seed in range(8)
    ]
    assert sum("global minimum at x = −1.53" in verdict for verdict in ends) >= 6
