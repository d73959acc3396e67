"""The bundled penguins, made as untidy as a real field sheet."""

import pandas as pd

from sgd_core.data.samples import FOLDER
from sgd_lab.runs.source import File

ABOUT = (
    "The example is 57 real penguins, written untidily on purpose: a title, semicolons, decimal commas, units in the "
    "cells, −999 for a missed measurement, and a row of means."
)


def untidy_example() -> File:
    birds = pd.read_csv(FOLDER / "penguins.csv").iloc[::6].reset_index(drop=True)
    sheet = pd.DataFrame(
        {
            "bird id": [f"{number:04}" for number in birds.index + 1],
            "bill length": birds["bill length (mm)"],
            "flipper length": birds["flipper length (mm)"].mask(birds.index % 20 == 7, -999),
            "body mass": birds["body mass (g)"].map("{} g".format),
            "species": birds["species"].mask(birds.index % 9 == 4, birds["species"].str.upper()),
        }
    )
    means = f"Mean;{birds['bill length (mm)'].mean():.1f};;;".replace(".", ",")
    table = sheet.to_csv(index=False, sep=";", decimal=",", lineterminator="\n")
    return File.of_cells("Untidy penguins", f"Penguins of Palmer Station (Kristen Gorman, CC0)\n\n{table}{means}\n")
