"""A support vector machine, trained by PEGASOS."""

from sgd_lab.ui import data_choice, frame, tabs

now = frame.open_page("pegasos", "PEGASOS: a support vector machine")
data_choice.drawing_tools(now.settings)
frame.stage(now, between=tabs.row, below=tabs.open_tab)
