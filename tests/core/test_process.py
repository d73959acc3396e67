"""The library as a guest in someone else's process."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.outside import ROOT

FIT = "import sgd_core; print(sgd_core.GradientDescentRegressor(0.1, None, 1).fit([[-1], [1]], [-1, 1]).coef_[0])"


def run(code, cwd=ROOT, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=cwd, env=os.environ | environment, text=True, timeout=200).strip()


def test_importing_it_loads_no_file_parser_and_reading_leaves_csv_as_it_was():
    code = """
import csv, sys
limit = csv.field_size_limit()
import sgd_core
print([name for name in sys.modules if name.startswith(("sgd_core.data", "chardet", "clevercsv", "python_calamine"))])
print(len(sgd_core.read_table(b'a,b\\n1,"x\\n' + b"y" * 200_000 + b'"\\n2,z\\n').frame["b"][0]))
print(csv.field_size_limit() == limit)
"""
    assert run(code).splitlines() == ["[]", "200002", "True"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_can_use_threads():
    code = """
import os, signal
from sgd_core.fast.threads import in_threads
list(in_threads(abs, range(99)))
if not os.fork():
    signal.alarm(20)
    print(list(in_threads(abs, [-1])), flush=True)
    os._exit(0)
os.wait()
"""
    assert run(code) == "[1]"


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "sgd_core", tmp_path / "sgd_core", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_a_change_to_any_part_is_compiled_afresh(checkout):
    before, loss = float(run(FIT, checkout)), checkout / "sgd_core/losses/squared.py"
    assert list(checkout.rglob("*.nbc"))
    loss.write_text(loss.read_text().replace("2 * (score - y)", "1.0 * (score - y)"))
    assert (before, float(run(FIT, checkout))) == (0.2, 0.1)


def test_it_works_with_no_writable_folder(checkout):
    # A file in a folder's place stops even root, whom permissions do not.
    for package in checkout.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    nowhere = str(checkout / "sgd_core/__init__.py")
    assert run(FIT, checkout, HOME=nowhere, XDG_CACHE_HOME=nowhere, NUMBA_CACHE_DIR=nowhere) == "0.2"
