"""The examples in the README and the docs, run as they are written."""

import re
from pathlib import Path

import pytest
from conftest import Shell
from transcripts import Printed, is_shown, matches, on_terminal, steps

ROOT = Path(__file__).parent.parent
README, TUTORIAL = ROOT / "README.md", ROOT / "docs/tutorial.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
FOR_A_CLONE = ("export PATH", "bin/run")  # these would build an environment
FROM_A_MODEL = ("corsim audit", "corsim change", "head -4 change.tsv")
TRAINED = 0.03  # the share by which a trained model's figures may differ on another processor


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


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """The folder in which the tutorial was followed, and what each of its commands and the README's printed.

    It downloads its corpus with pip. A command that both pages have is run once.
    """
    start, printed = tmp_path_factory.mktemp("manual"), {}
    for page in (TUTORIAL, README):
        sh = Shell(start)
        for command, _ in steps(examples(page, "console")):
            if command.startswith("cd "):
                sh = Shell(sh.folder / command.removeprefix("cd "))
            elif command not in printed and not command.startswith(FOR_A_CLONE):
                printed[command] = on_terminal(sh, command)
    return start, printed


def with_output(*pages):
    shown = [(page, step) for page in pages for step in steps(examples(page, "console")) if step.shown]
    return [pytest.param(step, id=f"{page.name}: {step.command}") for page, step in shown]


def lists_most_neighbours(shown, printed):
    """Another processor may train a slightly different model, in which close neighbours change places."""
    header, *rows = shown.splitlines()
    real_header, *real_rows = printed.splitlines()

    def unranked(row):
        return re.sub(r" \d+ ", " ", row, count=1)

    kept = [row for row in rows if any(matches(unranked(row), unranked(real), TRAINED) for real in real_rows)]
    return matches(header, real_header) and len(rows) == len(real_rows) and len(kept) > len(rows) / 2


@pytest.mark.parametrize("step", with_output(README, TUTORIAL))
def test_the_readme_and_the_tutorial_show_real_outputs(session, step):
    printed = session[1][step.command]
    if step.command.startswith("corsim neighbors"):
        assert lists_most_neighbours(step.shown, printed.stdout), printed.stdout
    else:
        tolerance = TRAINED if step.command.startswith(FROM_A_MODEL) else 0
        assert is_shown(step.shown, printed, tolerance), printed.stdout + printed.stderr


def test_the_tutorial_ends_with_a_report(session):
    assert (session[0] / "study/results/report.html").exists()


@pytest.mark.parametrize("step", with_output(ROOT / "docs/spelling.md"))
def test_the_spelling_page_shows_real_outputs(sh, step):
    assert sh(step.command) == step.shown


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [
        ("a  rho\nx  0.748\ny  1,081", True),
        ("a  rho\n...\ny ...\ntrain: 2 vectors", True),
        ("a  rho\nx  0.749\ny  1,081", False),
        ("a  rho\nx  0.747\ny  1,082", False),
        ("a  rho\nz  0.747\ny  1,081", False),
        ("a  rho\nx  0.747", False),
        ("a  rho  x  0.747\ny  1,081", False),
        ("a  rho\n...\ntrain: 3 vectors", False),
    ],
)
def test_a_wrong_figure_word_or_row_in_the_manual_is_noticed(shown, is_right):
    assert is_shown(shown, Printed("a   rho\nx 0.747\ny 1,081\n", "train: 2 vectors\n")) == is_right
