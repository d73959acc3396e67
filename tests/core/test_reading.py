"""Untidy files give the same table as a clean one, or a message that names the cause."""

import bz2
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from sgd_core import DataError, limits, read_table

CLEAN = pd.DataFrame(
    {
        "town": ["Zürich", "Bad Tölz", "Köln", "Zürich", "Gießen", "Köln", "Lübeck", "Gießen"],
        "size": [1.5, 22.25, -3.75, 4.5, 15.5, 6.25, 7.5, 8.5],
        "price": [1200, 35, 7800, 1234567, 41, 990, 15000, 2],
    }
)
LINES = CLEAN.to_csv(index=False, lineterminator="\n").splitlines()


def text(*lines, end="\n"):
    return (end.join(lines) + end).encode()


def written(cell, separator=",", header=LINES[0]):
    rows = [header.split(","), *([cell(*row)[j] for j in range(3)] for row in CLEAN.itertuples(index=False))]
    return text(*(separator.join(map(str, row)) for row in rows))


def saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def zipped(**files):
    def write(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return saved(write)


def german(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


SAME = {
    "semicolons": CLEAN.to_csv(index=False, sep=";", decimal=",").encode(),
    "tabs": CLEAN.to_csv(index=False, sep="\t").encode(),
    "tabs with decimal commas": CLEAN.to_csv(index=False, sep="\t", decimal=",").encode(),
    "quoted decimal commas": CLEAN.to_csv(index=False, decimal=",").encode(),
    "single quotes": CLEAN.to_csv(index=False, quotechar="'", quoting=2).encode(),
    "lined up": written(lambda town, size, price: (f"{town:<12}", f"{size:>8}", f"\t{price}"), "  "),
    "lined up with quotes": written(lambda town, size, price: (f'"{town}"', size, price), " "),
    **{name: text(*LINES).decode().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    **{repr(end): text(*LINES, end=end) for end in ("\r\n", "\r", "\r\r\n", "\n\n")},
    "titles": text("House prices, by town", "Exported:,2024-01-31", "", *LINES),
    "padded title": text("House prices,,", ",,", *LINES, ",,"),
    "preamble as wide as the table": text("Version,2,3", "", *LINES),
    "units": text(LINES[0], ",m²,EUR", *LINES[1:]),
    "units in brackets": text(LINES[0], "(name),(m2),(EUR)", *LINES[1:]),
    "totals and source": text(*LINES, "Total,62.25,1259635", "", "Source: the land registry, 2024"),
    "totals with no label": text(*LINES, ",62.25,1259635"),
    "statistics": text(*LINES, "Mean,7.8,157454", "Std dev,8,435000", "Max,22.25,1234567", "Count,8,8"),
    "subtotals": text(*LINES[:3], "W total,23.75,1235", *LINES[3:], "E total,38.5,1258400", "Total,62.25,1259635"),
    "a long block of comments": text(*["# measured by hand, mostly"] * 150, *LINES),
    "doubled tabs": written(lambda town, size, price: (town, f"\t{size}" if price < 50 else size, price), "\t"),
    "trailing minus": text(*LINES).replace(b"-3.75", b"3.75-"),
    "joined files": text(*LINES[:4], *LINES[:1], *LINES[4:]),
    "comments": text("# made by a script", *LINES[:4], "# second half", *LINES[4:]),
    "Excel's sep=": b"sep=;\r\n" + CLEAN.to_csv(index=False, sep=";").encode(),
    "NumPy's header": text(f"# {LINES[0]}", *LINES[1:]),
    "NumPy's header with spaces": b"# " + written(lambda town, size, price: (f'"{town}"', size, price), " "),
    "trailing separators": text(*(f"{line},," for line in LINES)),
    "trailing separators under the header": text(LINES[0], *(f"{line}," for line in LINES[1:])),
    "an empty first column": text(*(f",{line}" for line in LINES)),
    "stray spaces": written(lambda town, size, price: (f" {town}\u00a0", f"{size} ", price), " , "),
    "letter case": text(*LINES[:4], LINES[4].upper(), *LINES[5:]),
    "thousands and currency": written(lambda town, size, price: (town, f"{size}%", f'"${price:,}"')),
    "German numbers": written(lambda town, size, price: (town, german(size), f"{german(price)} €"), ";"),
    "spaced thousands": written(lambda town, size, price: (town, size, f"{price:,}".replace(",", "\u202f")), ";"),
    "units in cells": written(lambda town, size, price: (town, f"{size} m²", price)),
    "full-width digits": text(*LINES).replace(b"990", "９９０".encode()),
    "accountants' minus": text(*LINES).replace(b"-3.75", b"(3.75)"),
    "gz": gzip.compress(text(*LINES)),
    "bz2": bz2.compress(text(*LINES)),
    "zip": zipped(**{"a.txt": text(*LINES), "__MACOSX/._a.txt": b"x"}),
    "xlsx": saved(lambda file: CLEAN.to_excel(file, index=False, startrow=2, startcol=1)),
    "ods": saved(lambda file: CLEAN.to_excel(file, index=False, engine="odf")),
    "parquet": saved(CLEAN.to_parquet),
    "arff": text(
        "% a", "@RELATION t", "@attribute town string", "@attribute\tsize real", "@attribute price numeric", "@data",
        *("'{}',{},{}".format(*line.split(",")) for line in LINES[1:]),
    ),
}  # fmt: skip


@pytest.mark.parametrize("quirk", SAME)
def test_a_quirk_changes_nothing(quirk):
    assert_frame_equal(read_table(SAME[quirk]).frame, CLEAN)


CODE_PAGES = {
    "cp1252": "année température coût",
    "cp1250": "město příjem žluťoučký",
    "cp1251": "город доход население",
    "cp1253": "πόλη εισόδημα πληθυσμός",
    "cp1254": "şehir öğrenci sıcaklık",
    "cp1255": "עיר הכנסה אוכלוסייה",
    "cp1256": "المدينة الدخل السكان",
    "cp1257": "amžius ūgis išsilavinimas_ir_šeimos_padėtis",
    "cp932": "都道府県 収入の合計 人口",
    "cp949": "도시 평균소득 인구수",
    "cp950": "城市 平均收入 人口數量",
    "gbk": "城市 平均收入 人口数量",
}


@pytest.mark.parametrize("encoding", CODE_PAGES)
def test_windows_code_pages(encoding):
    names = CODE_PAGES[encoding].split()
    assert list(read_table(f"{','.join(names)}\n1,2,3\n4,5,6\n".encode(encoding)).frame) == names


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        ("1,2\n3,4\n5,6", ["column 1", "column 2"], 3),
        ("a,?,1\nb,3,2\na,4,3", ["column 1", "column 2", "column 3"], 3),
        ("x,yes\ny,no\nx,no\ny,yes", ["column 1", "column 2"], 4),
        ("colour,ripe\nred,no\nblue,no\nred,yes", ["colour", "ripe"], 3),
        ("country,2019,2020\nPeru,1.5,2\nChad,3,4", ["country", "2019", "2020"], 2),
        ("2018,2019,2020\n1.5,2,3\n4,5,6", ["2018", "2019", "2020"], 2),
        ("2018,5.5\n2019,6.5\n2020,7", ["column 1", "column 2"], 3),
        (",0,1\n0,1.5,2.5\n1,3.5,4.5", ["column 1", "0", "1"], 2),
        ('"x" "y"\n"1" 0.5 2\n"2" 1.5 3', ["column 1", "x", "y"], 2),
        ("a,a,,b\n1,2,3,4\n5,6,7,8", ["a", "a (2)", "column 3", "b"], 2),
        ("#,name,hp\n1,Ann,3\n2,Bo,4", ["#", "name", "hp"], 2),
        ("grade,n\nGood,1\nAverage,2\nPoor,7\nAverage,4", ["grade", "n"], 4),
        ("k,n\na,1\nb,2\na,3\nb,4\nc,10", ["k", "n"], 5),
        ("name,x,y\nAnn,,\nBo,1,2\nCy,3,4\nDi,,", ["name", "x", "y"], 4),
        ('note,n\n"two\nlines",1\n"say ""hi""",2', ["note", "n"], 2),
        ("review\nnot good at all\nfine\nwhat a lovely day it is", ["review"], 3),
        ('k\ttext\n1\t"Keep safe\n2\tok, fine\n3\tsay 5"\n4\t"a" b', ["k", "text"], 4),
        ("a,b,note\n1,2,late\n3,4\n5,6\n7,8\n9,1,ill", ["a", "b", "note"], 5),
        (
            "Price,Open,High,Low\nTicker,X,X,X\nDate,,,\n2024-01-02,1,2,3\n2024-01-03,4,5,6",
            ["Price", "Open", "High", "Low"],
            2,
        ),
        ("name,n\nAnn,1\nBo,2\nMax,3", ["name", "n"], 3),
        ("#ff0000,1\n#00ff00,2\n#0000ff,3", ["column 1", "column 2"], 3),
        ("x\n1\n2\n3", ["x"], 3),
        ("hours,mark\n1,absent\n2,41\n3,45\n4,50", ["hours", "mark"], 4),
        ("name,mark\nAnn,absent\nBo,41\nCy,45\nDi,50", ["name", "mark"], 4),
        ("a,b,c,d\n1,ill,ill,4\n2,4,1,1\n3,4,5,2\n4,5,0,3", ["a", "b", "c", "d"], 4),
        ("Marks, by pupil\nname,mark\nBo,41\nCy,45\nDi,50", ["name", "mark"], 3),
        ("sex,vote\nM,n\nF,y\nM,y\nF,n", ["sex", "vote"], 4),
        ("text,label\n" + "the soup was cold at table 1,0\n" * 9, ["text", "label"], 9),
        ("a,b,c\nResponse,Response,Response\n" + "yes,no,hill\nno,yes,vale\n" * 9, ["a", "b", "c"], 18),
        (",1.5,2.5,3.5\n" + "".join(f"{i},0,1,2\n" for i in range(6)), ["column 1", "1.5", "2.5", "3.5"], 6),
        ("x\ty\n1\t2\n2\t5\n3\t6\n4\t9\n\t22", ["x", "y"], 4),
        ("name,n\nAnn,4\nBo,2\nMax,3\nMin,7", ["name", "n"], 4),
        ("name,n\nAnn,4\nBo,2\nCy,3\nMax,4\nMin,2", ["name", "n"], 3),
        ("name,a,b\nTom,12,55\nAnn,13,60\nSam,11,70\nLee,14,48\nMin,11,52", ["name", "a", "b"], 5),
        ("n,a,b\nT,8,96\nA,9,64\nS,12,56\nJ,6,84\n\nClass average,8.8,75\nHighest,12,96", ["n", "a", "b"], 4),
        ("h,s\n1,50\n2,55\n3,65\n4,70\n7,82\n3.4,64.4", ["h", "s"], 5),
        ("x,y\n10,21\n20,39\n30,62\n40,80\n100,", ["x", "y"], 5),
        ("grade,n\n" + "Good,1\nPoor,7\n" * 3 + "Average,9", ["grade", "n"], 7),
        ("id,age,ok\n,Open-Ended Response,Response\n" + "7,20,No\n8,31,Yes\n" * 6, ["id", "age", "ok"], 12),
        ("state,n\nOH,4\nRI,2\nSC,3\nSD,9", ["state", "n"], 4),
        ("year  rain\n2001  600\n2002  607\n2003  614  unchecked", ["year", "rain"], 3),
    ],
)
def test_headers_and_rows_are_told_apart(content, names, rows):
    frame = read_table(content.encode()).frame
    assert (list(frame), len(frame)) == (names, rows)


@pytest.mark.parametrize("gap", ["", " ", "?", "NA", "n/a", "NaN", "null", "-", "#DIV/0!", "None", "inf"])
def test_gaps(gap):
    assert read_table(f"x,y\n1,2\n3,{gap}\n5,6".encode()).frame["y"].isna().tolist() == [False, True, False]


def test_none_is_a_label_among_labels():
    assert read_table(b"x,fence\n1,None\n2,wood\n3,None").frame["fence"].tolist() == ["None", "wood", "None"]


@pytest.mark.parametrize(
    "spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d %H:%M"]
)
def test_dates(spelling):
    days = pd.to_datetime(["2024-01-02", "2024-03-25", "2023-12-01"])
    table = read_table(pd.DataFrame({"day": days.strftime(spelling), "n": [1, 2, 3]}).to_csv(index=False).encode())
    assert table.frame["day"].tolist() == days.tolist()
    assert not table.reading.doubts


@pytest.mark.parametrize(
    ("content", "taken", "switch", "other"),
    [
        (b"n,x\n1,25.461\n2,28.972", 25.461, {"decimal": ","}, 25461),
        (b'n,x\n1,"25,461"\n2,"8,972"', 25461, {"decimal": ","}, 25.461),
        (b"n;x\n1;25,461\n2;8,972", 25.461, {"decimal": "."}, 25461),
        (b"n;x\n1,5;25.461\n2,5;972", 25461, {"decimal": "."}, 25.461),
        (
            b"n,x\n1,01/02/2024\n2,03/04/2024",
            pd.Timestamp("2024-01-02"),
            {"day_first": True},
            pd.Timestamp("2024-02-01"),
        ),
    ],
)
def test_what_is_ambiguous_is_named_and_can_be_switched(content, taken, switch, other):
    table, switched = read_table(content), read_table(content, **switch)
    assert (table.frame["x"][0], switched.frame["x"][0]) == (taken, other)
    assert "“x”" in table.notes[0]
    assert (table.reading.doubts.keys(), switched.reading.doubts) == (switch.keys(), {})


@pytest.mark.parametrize(
    ("code", "others", "is_gap"),
    [
        (-999, range(30), True),
        (-200, range(30), True),
        (-100, range(20, 900, 30), False),  # a lost stake among winnings
        (-1, range(18, 70), True),
        (-9, range(1, 6), True),
        (999, range(18, 70), True),
    ],
)
def test_a_code_for_a_gap_is_named_and_can_be_switched(code, others, is_gap):
    content = text("n,x", *(f"{n},{x}" for n, x in enumerate([code, *others, code])))
    assert f"{code} looks like a code for a gap, in 2 cells" in read_table(content).notes[0]
    assert read_table(content).frame["x"].isna().sum() == 2 * is_gap
    assert read_table(content, missing_codes=not is_gap).frame["x"].isna().sum() == 2 * (not is_gap)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("Apr-15", pd.Timestamp("2015-04-01")),
        ("1990 Q2", pd.Timestamp("1990-04-01")),
        ("20210512T000000", pd.Timestamp("2021-05-12")),
        ("2021/01/01 9:11:39 PM GMT+1", pd.Timestamp("2021-01-01 20:11:39")),
        ("$ -", 0),
    ],
)
def test_cells_as_exports_write_them(cell, value):
    assert read_table(text("n,x", f"1,{cell}", f"2,{cell}")).frame["x"][0] == value


@pytest.mark.parametrize("last", ["Max,4,8", "Ed,10,20"])
def test_a_last_row_that_only_its_numbers_make_a_summary_is_named_and_can_be_kept(last):
    content = text("name,x,y", "Ann,1,2", "Bo,2,4", "Cy,3,6", "Di,4,8", last)
    table = read_table(content)
    assert (len(table.frame), len(read_table(content, summaries=False).frame)) == (4, 5)
    assert last.replace(",", ", ") in table.reading.doubts["summaries"]


@pytest.mark.parametrize("option", [{"decimal": "."}, {"day_first": False}])
def test_an_option_that_the_cells_contradict_is_not_overruled_in_silence(option):
    assert read_table(b"a;b\n1,5;25/01/2024\n2,25;03/04/2024", **option).reading.doubts.keys() == option.keys()


def test_overrides():
    assert read_table(b"a,b\n1,2\n3,4", header=False).frame.shape == (3, 2)
    assert list(read_table(b"9,9\n7,8\n1,2\n3,4", header=2).frame) == ["7", "8"]
    assert list(read_table(b"a~b\n1~2", separator="~").frame) == ["a", "b"]
    assert list(read_table("é,ñ\n1,2".encode("cp850"), encoding="cp850").frame) == ["é", "ñ"]


def test_the_largest_sheet_is_read_unless_another_is_chosen():
    def write(file):
        with pd.ExcelWriter(file) as book:
            pd.DataFrame({"about": [1.234, 5.678]}).to_excel(book, sheet_name="Notes", index=False)
            CLEAN.to_excel(book, sheet_name="Data", index=False)

    assert_frame_equal(read_table(saved(write)).frame, CLEAN)
    notes = read_table(saved(write), sheet="Notes")
    assert (notes.frame["about"].tolist(), notes.reading.doubts) == ([1.234, 5.678], {})


def test_libsvm_stays_sparse():
    table = read_table("# ranked\r\n+1 qid:3 1:0.5 4000000:2 # good\r\n-1 qid:3 2:1\r\n".encode("utf-16"))
    assert (table.matrix.shape, table.matrix.nnz, table.matrix[0, 0]) == ((2, 4_000_000), 3, 0.5)
    assert table.columns["label"].tolist() == [1, -1]


@pytest.mark.parametrize("ending", ["", "Total,1,2\n", "Köln,oops,3\n", 'Köln,"1,234.5",3\n'])
def test_a_large_file_reads_like_a_small_one(ending):
    frame = read_table(text("Prices", "", LINES[0], *LINES[1:] * 5000) + ending.encode()).frame
    assert_frame_equal(frame[:40_000], pd.concat([CLEAN] * 5000, ignore_index=True))
    assert len(frame) == 40_000 + ending.startswith("Köln")


def lined_up(lines):
    return ["".join(f"{cell:>12}" for cell in line.split(",")) for line in lines]


LARGE = {
    "UTF-16": lambda lines: text(*lines).decode().encode("utf-16"),
    "pages": lambda lines: text(*(row for i in range(1, 40_000, 400) for row in (lines[0], *lines[i : i + 400], ""))),
    "a comment and a footer": lambda lines: text(*lines[:999], "# later", *lines[999:], "Source: the registry"),
    "trailing separators": lambda lines: text(lines[0], *(f"{line},," for line in lines[1:]), end="\r\n"),
    "a longer header": lambda lines: text(f"{lines[0]},", *lines[1:]),
    "lined up": lambda lines: text(*lined_up(lines), end="\r\n"),
    "lined up, with quotes": lambda lines: (
        text(*lines).replace(b"Bad T\xc3\xb6lz", '"Bad Tölz"'.encode()).replace(b",", b" ")
    ),
    "a remark": lambda lines: text(*lined_up([*lines[:-1], f"{lines[-1]},estimated"])),
}


@pytest.mark.parametrize("quirk", LARGE)
def test_a_quirk_changes_nothing_in_a_large_file(quirk):
    frame = read_table(LARGE[quirk]([LINES[0], *LINES[1:] * 5000])).frame
    assert_frame_equal(frame, pd.concat([CLEAN] * 5000, ignore_index=True))


def far_flung_cell(file):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(file)


REFUSED = {
    "The file is empty": b" \n\n",
    "an image": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40),
    "web page": b"<!DOCTYPE html>\n<html>",
    "Line 3 has an unclosed quote": text(*LINES[:2], '"Bern,1,2', *LINES[2:]),
    "Line 30,002 has an unclosed quote": text(LINES[0], *LINES[1:2] * 30_000, 'a,1,"2', *LINES[1:]),
    "Line 2 has an unclosed quote": text("n,note", '1,"big', "2,small", '3,wide"', "4,tall"),
    "Line 4 has 2 cells, but the table has 3": text(*LINES[:3], "Bern,1", *LINES[3:]),
    "Line 4 has 4 cells, but the table has 3": text(*LINES[:3], "Bern,1,5,2", *LINES[3:]),
    "Line 10 has 2 cells": text(*LINES, "Bern,1"),
    "Line 30,002 has 4 cells": text(LINES[0], *LINES[1:2] * 30_000, "Bern,1,5,2", *LINES[1:]),
    "more cells than the header has names": text("a,b", *["1,2,late"] * 9, "1,2"),
    "only one row": b"a,b,c\n",
    "damaged": gzip.compress(text(*LINES))[:-12],
    "holds 2 files": zipped(a=b"1", b=b"2"),
    "Line 2 of the LIBSVM file.*not a finite": b"1 1:2\n-1 1:nan\n1 2:1\n",
    "Line 2 .*limit of 5,000,000": b"1 1:2\n-1 5000001:1\n",
    "Line 1 .*limit of 5,000,000": b"1 99999999999999999999:2\n-1 1:1\n",
    "25,001 columns; the limit is 25,000": text(*[",".join("1" * 25_001)] * 2),
    "the limit is 100,000,000 cells": saved(far_flung_cell),
    "10,001 rows of 10,000 columns": text(*[",".join("1" * 10_000)] * 30, *["1"] * 9971),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_cause(message):
    with pytest.raises(DataError, match=message):
        read_table(REFUSED[message])


def test_a_file_past_the_size_limit_is_not_opened(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(DataError, match="200 MB"):
        read_table(tmp_path / "big")


def test_a_path_and_its_bytes_read_alike_whatever_the_extension(tmp_path):
    (tmp_path / "table.xlsx").write_bytes(text(*LINES))
    assert np.array_equal(read_table(str(tmp_path / "table.xlsx")).frame, CLEAN)
