"""A support vector machine trained by PEGASOS, and other linear classifiers beside it."""

from sgd_lab.models import model_of
from sgd_lab.ui import data_choice, frame, tabs

now = frame.open_page(
    "pegasos", "PEGASOS, and other classifiers", formulas=lambda settings: model_of(settings).formulas()
)
data_choice.drawing_tools(now.settings)
frame.stage(now, between=tabs.row, below=tabs.open_tab)
