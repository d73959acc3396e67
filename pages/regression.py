"""Linear regression by gradient descent."""

from sgd_lab.ui import data_choice, frame, tabs

now = frame.open_page("regression", "Regression")
frame.stage(now, above=data_choice.drawing_tools, between=tabs.row, below=tabs.open_tab)
