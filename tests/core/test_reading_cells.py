"""Each kind of cell keeps its value, and each guess about it is named and can be switched."""

import numpy as np
import pandas as pd
import pytest

from sgd_core import DataError, read_table

NAN = np.nan


def read(cells, beside=None, **options):
    """The table of a column `x`, beside a counter or the given cells."""
    frame = pd.DataFrame({"n": beside or range(len(cells)), "x": cells})
    return read_table(frame.to_csv(index=False).encode(), **options)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["8GB", "512 MB", "16GB", "1TB", "4"], [8, 0.5, 16, 1024, 4]),
        (["1.5kg", "2 Kg", "750g", "3 kgs"], [1.5, 2, 0.75, 3]),
        (["€1.5M", "€565K", "€0", "€2M"], [1_500_000, 565_000, 0, 2_000_000]),
        (["300K", "310K", "290K"], [300, 310, 290]),
        (["500m", "1.2km", "800m"], [500, 1200, 800]),
        ([*(f"{i} kmpl" for i in range(10, 22)), "17 km/kg"], [*range(10, 22), NAN]),
        (["2h 50m", "19h", "45m", "1h5m"], [170, 1140, 45, 65]),
        (["1 hr 2 min 3 sec", "59:30", "26:00:00", "1 day, 0:00:01"], [3723, 3570, 93_600, 86_401]),
        (["1:30", "0:45", "12:05"], [90, 45, 725]),
        (["<0.2", "1.5", "0.7", "2", ">10"], [0.2, 1.5, 0.7, 2, 10]),
        (["0", "1", "2", "3+"], [0, 1, 2, 3]),
        (["< 1 year", "3 years", "6 months", "10+ years", "4 years"], [1, 3, 0.5, 10, 4]),
        (["41", "absent", "62", "48", "absent", "70"], [41, NAN, 62, 48, NAN, 70]),
        (["-$5", "($6)", "$-7", "8 $"], [-5, -6, -7, 8]),
        (["42.4*", "85.6 e", "40.1#", "7"], [42.4, 85.6, 40.1, 7]),
        (["99", "149", "129", "999", "199", "999"], [99, 149, 129, 999, 199, 999]),
        (["7:30", "8", "6:45", "7:10", "8:15"], [450, NAN, 405, 430, 495]),
        (["-1", "0", "1", "-1", "2", "3"], [-1, 0, 1, -1, 2, 3]),
        (["99", "49", "99", "29", "19"], [99, 49, 99, 29, 19]),
    ],
)
def test_quantities(cells, values):
    np.testing.assert_allclose(read(cells).frame["x"], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["<=50K", ">50K"],
        ["2WD", "4WD"],
        ["1st", "2nd", "3rd"],
        ["2", "3", "4", "5more"],
        ["<5", "5-10", "10-20", ">20"],
        [*"23456789", "10", "J", "Q", "K", "A"],
        ["08:00", "12:00", "18:30"],
        ["01", "02", "17"],
        ["1", "2,3", "1,2,4"],
        ["1+", "2-", "3", "2+", "4", "2"],
        ["+", "-"],
        ["-", "+", "++"],
        ["NA", "EU", "APAC"],
        ["yes", "-"],
    ],
)
def test_labels_stay_as_they_are(cells):
    assert read(cells * 4).frame["x"].tolist() == cells * 4


@pytest.mark.parametrize("cells", [["M", "F", "NA"], ["YES", "NO", "NA"], ["red", "blue", "-"]])
def test_a_word_for_a_gap_that_is_unlike_the_labels_is_a_gap(cells):
    assert read(cells).frame["x"].isna().tolist() == [False, False, True]


def date(text):
    return pd.Timestamp(text)


@pytest.mark.parametrize(
    ("cells", "beside", "taken", "switch", "other"),
    [
        (["NA", "EU", "AS"], None, "NA", {"gap_words": True}, None),
        (["NA", "red", "blue"], None, None, {"gap_words": False}, "NA"),
        (["14/06/58", "15/06/96"], None, date("1958-06-14"), {"century": 1800}, date("1858-06-14")),
        (["2,3", "1", "1,4"], [1.5, 2.5, 3.5], "2,3", {"numbers": ["x"]}, 2.3),
        (["2,3", "1", "1,4"], None, 2.3, {"labels": ["x"]}, "2,3"),
        (["01", "02"] * 3, None, "01", {"numbers": ["x"]}, 1),
        (["50p", "£1.20", "75p", "90p"], None, 50, {"labels": ["x"]}, "50p"),
        (["800m", "5k", "10k"], None, 8e8, {"labels": ["x"]}, "800m"),
        (
            ["March 10", "March 11", "March 12", "March 13"],
            None,
            date("2010-03-01"),
            {"century": 1900},
            date("1910-03-01"),
        ),
        (["$5", "€6", "$7"], None, 5, {"labels": ["x"]}, "$5"),
    ],
)
def test_a_guess_is_named_and_can_be_switched(cells, beside, taken, switch, other):
    table, switched = read(cells, beside), read(cells, beside, **switch)
    firsts = [None if pd.isna(value := each.frame["x"][0]) else value for each in (table, switched)]
    assert firsts == [taken, other]
    assert (table.reading.doubts.keys(), switched.reading.doubts) == (switch.keys(), {})
    assert "“x”" in table.notes[0]


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        (["13/01/58", "13/01/78", "13/01/96"], [1958, 1978, 1996]),
        (["13/01/31", "13/01/68", "13/01/99", "13/01/05"], [1931, 1968, 1999, 2005]),
        (["13-Jan-45", "13-Jan-60"], [1945, 1960]),
        (["Jan-99", "Feb-15"], [1999, 2015]),
        (["13/01/24 10:30", "13/01/28 11:45"], [2024, 2028]),
    ],
)
def test_two_digit_years_stay_together(cells, years):
    assert read(cells).frame["x"].dt.year.tolist() == years


def test_a_date_column_that_shows_no_order_follows_one_that_does():
    assert read_table(b"a,b\n01/02/2024,25/02/2024\n03/04/2024,26/04/2024").frame["a"][0] == date("2024-02-01")


def test_a_date_the_other_way_round_is_not_swapped_in_silence():
    table = read([*(f"{day}/01/2024" for day in range(13, 29)), "01/30/2024"])
    assert table.frame["x"].isna().tolist() == [False] * 16 + [True]
    assert "“01/30/2024” could not be read" in " ".join(table.notes)


def test_whatever_changes_a_value_is_noted():
    notes = " ".join(read(["8GB", "1TB", "<4GB", "16GB"]).notes)
    assert "“1TB” counts as 1,024" in notes
    assert "“<4GB” counts as 4" in notes


@pytest.mark.parametrize(("option", "message"), [({"labels": ["y"]}, "no column “y”"), ({"century": 19}, "1900")])
def test_a_bad_option_is_named(option, message):
    with pytest.raises(DataError, match=message):
        read(["1", "2"], **option)
