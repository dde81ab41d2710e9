"""The examples in the README and the docs, run as they are written."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "sh")], ids=lambda page: page.name)
def test_shell_examples(sh, page):
    done = sh.run("set -e\n" + "".join(examples(page, "sh")))
    assert done.returncode == 0, done.stderr


def test_python_examples(sh):
    (sh.folder / "examples.py").write_text("".join(examples(ROOT / "docs/python.md", "python")))
    assert "0.999" in sh("python examples.py")


def test_the_first_releases_examples_still_work(sh):
    assert "0.999" in sh(f"python {ROOT}/tests/data/examples-0.1.0.txt")
    sh(f"bash -eo pipefail {ROOT}/tests/data/commands-0.1.0.txt")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_tutorial_runs_on_the_real_example(sh):
    """It downloads its corpus with pip."""
    blocks = "".join(examples(ROOT / "docs/tutorial.md", "console"))
    commands = re.findall(r"^\$ (.*)", blocks, re.MULTILINE)
    output = sh("set -e\n" + "\n".join(commands))
    shown, printed = (float(re.search(r"speeches: learnt ([\d.]+),", text)[1]) for text in (blocks, output))
    assert printed == pytest.approx(shown, abs=0.15)
    assert (sh.folder / "study/results/report.html").exists()
