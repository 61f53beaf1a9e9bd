"""Runs the Python that the manual shows, in an empty folder that has datasets/.

A page's `pycon` blocks are one session, which must print what they show. Each `python` block is a program.
"""

import doctest
import re
import subprocess
import sys

import pytest

from samples import DATASETS, PROJECT

# The Python of data-sets.md needs what its shell commands write, so test_data_set.py runs that page.
PAGES = [PROJECT / "README.md", *sorted(set(PROJECT.glob("docs/*.md")) - {PROJECT / "docs/data-sets.md"})]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    (tmp_path / "datasets").symlink_to(DATASETS)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_session(page):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, None)
    outcome = doctest.DocTestRunner().run(session)
    assert outcome.failed == 0 < outcome.attempted


@pytest.mark.parametrize(
    "program", [pytest.param(block, id=page.name) for page in PAGES for block in blocks(page, "python")]
)
def test_program(program, tmp_path):
    (tmp_path / "example.py").write_text(program)
    subprocess.run([sys.executable, "example.py"], check=True, timeout=600)
