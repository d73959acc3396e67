"""The wheel and a git URL, installed into a clean environment away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from benchmarks.harness import ROOT, serve

SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def install(wheel, tmp_path_factory):
    """An environment with only what the wheel asks for. The two tests share its gigabyte of libraries."""
    folder = tmp_path_factory.mktemp("env")
    venv.create(folder)
    python = folder / SCRIPTS / "python"
    pip_install = sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile"
    run(*pip_install, wheel)

    def replace_with(source):
        run(*pip_install, "--force-reinstall", "--no-deps", source)
        return python

    yield replace_with
    shutil.rmtree(folder)


def test_the_wheel_adds_two_packages_and_names_its_libraries(wheel):
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist()}
        [info] = (top for top in tops if top.endswith(".dist-info"))
        metadata = archive.read(f"{info}/METADATA").decode()
    assert tops - {info} == {"sgd_core", "sgd_lab"}
    required = {Requirement(text) for text in re.findall(r"Requires-Dist: (.*)", metadata)}
    assert required == set(map(Requirement, (ROOT / "requirements.txt").read_text().split()))


def test_from_a_git_url_the_core_works_without_streamlit(install, tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    python = install(f"git+{ROOT.as_uri()}")
    code = "import sys, sgd_core as c\n"
    code += "print(c.__file__, len(c.load_sample('penguins').y_train), 'streamlit' in sys.modules)"
    where, rows, has_streamlit = run(python, "-c", code, cwd=tmp_path).rsplit(maxsplit=2)
    assert (Path(where).is_relative_to(python.parents[1]), rows, has_streamlit) == (True, "256", "False")


def test_from_the_wheel_the_command_starts_the_whole_app_and_opens_a_browser(wheel, install, tmp_path, visit):
    python, opened = install(wheel), tmp_path / "opened"
    recorder = f"{sys.executable} -c \"import sys; open('opened', 'w').write(sys.argv[1])\" %s"
    with serve([str(python.with_name("sgd-lab")), "--port"], cwd=tmp_path, BROWSER=recorder) as server:
        tab = visit("/pegasos?dataset=penguins", server.url)
        tab.expect_verdict("Converged")
        assert (
            tab.button("Play").evaluate("(button) => getComputedStyle(button).backgroundColor") == "rgb(26, 115, 199)"
        )
        tab.go(f"{server.url}/regression?lesson=cliff").expect_link("k", "225")
        assert opened.read_text() == server.url
