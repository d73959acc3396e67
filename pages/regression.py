"""Linear regression by gradient descent."""

from sgd_lab.ui import data_choice, frame, tabs

now = frame.open_page("regression", "Regression")
data_choice.drawing_tools(now.settings)
frame.stage(now, between=tabs.row, below=tabs.open_tab)
