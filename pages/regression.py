"""Linear regression by gradient descent."""

from sgd_lab.models import model_of
from sgd_lab.ui import data_choice, frame, tabs

now = frame.open_page("regression", "Regression", formulas=lambda settings: model_of(settings).formulas())
data_choice.drawing_tools(now.settings)
frame.stage(now, between=tabs.row, below=tabs.open_tab)
