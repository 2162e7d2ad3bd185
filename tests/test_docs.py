"""Every example in the README and the docs runs, a page at a time in an empty folder.

Python blocks of a page share their names. A block with title="FILE" is written to that file.
A `text output` block must stand in what the block before it printed.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import imbstats

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("reports/*/README.md")),
]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RUNNABLE = [page for page in PAGES if re.search(r"^```(sh|python)$", page.read_text("utf-8"), re.M)]


def page_name(page):
    return str(page.relative_to(ROOT))


def shell(script):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-e", "-c", script],
        env={**os.environ, "PATH": path},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize("page", RUNNABLE, ids=page_name)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names, printed = {"__name__": "example"}, ""
    for language, attributes, code in BLOCK.findall(page.read_text("utf-8")):
        if title := re.search(r'title="(.+?)"', attributes):
            Path(title[1]).parent.mkdir(exist_ok=True)
            Path(title[1]).write_text(code, encoding="utf-8")
        elif language == "sh":
            printed = shell(code)
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
            printed = capsys.readouterr().out
        elif "output" in attributes:
            assert all(excerpt.strip() in printed for excerpt in code.split("\n[...]\n"))


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert not [target for target in targets if not (page.parent / target).exists()]


def test_the_api_reference_has_every_public_name():
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    names = [*imbstats.__all__, *filter(str.islower, imbstats.stats.__all__)]
    assert not [name for name in names if f"`{name}" not in reference]
