"""Many runs at once, across the values of one setting."""

from sgd_lab.ui import compare, frame

now = frame.open_page("compare", "Compare runs")
compare.controls(now)
frame.stage(now, below=compare.results)
