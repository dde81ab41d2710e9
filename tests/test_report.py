"""What a study's report says, for results that are made up."""

import html
import json
import re
from pathlib import Path

import pytest

from corsimtools.base.errors import CorsimError
from corsimtools.study.pipeline.results import Results
from corsimtools.study.report.answer import answer
from corsimtools.study.report.study import study_report

FIRST_RELEASE = Path(__file__).parent / "data/study-1/study.json"


def estimate(column, value, margin, prefix=""):
    return {column: value, f"{prefix}low": value - margin, f"{prefix}high": value + margin}


def said(rho=(), learnt=()):
    """The answer for these rows: (a, b, rho), each ±0.02, and (corpus, model, learnt ±2, held-out ±0.02)."""
    names = [row[0] for row in learnt]
    tables = {
        "rho": [{"lang": "und", "a": a, "b": b, **estimate("rho", value, 0.02)} for a, b, value in rho],
        "learnt": [
            {"lang": "und", "corpus": corpus, "model": model, "words": 200_000, "targets": 1000}
            | estimate("learnt", value, 2)
            | estimate("held_out", held_out, 0.02, "held_out_")
            for corpus, model, value, held_out in learnt
        ],
    }
    plan = {"corpora": [*names, "tiny"], "members": {"disjoint": names}, "disjoint": 200_000, "samples": 2}
    return re.sub("[\u2068\u2069]", "", " ".join(answer(Results({"und": plan}, tables, {}), "und")))


@pytest.mark.parametrize(
    ("second", "phrase"), [(0.75, "most alike corpora are the pair a – b"), (0.77, "No pair of corpora is clearly")]
)
def test_a_pair_is_the_most_alike_only_if_its_interval_stands_clear(second, phrase):
    assert phrase in said(rho=[("a", "a", 0.9), ("a", "b", 0.8), ("a", "c", second), ("b", "c", 0.5)])


@pytest.mark.parametrize(
    ("first", "second", "phrase"),
    [(20, 15, "best embeddings come from a "), (20, 17, "No corpus clearly gives"), (1.5, -4, "more than spelling")],
)
def test_a_corpus_is_the_best_only_if_its_interval_stands_clear(first, second, phrase):
    text = said(learnt=[("b", "fasttext", second, 0.4), ("a", "fasttext", first, 0.4)])
    assert phrase in text
    assert "200,000 words and judged on 1,000 target words" in text
    assert "Too small for 2 samples of 200,000 words: tiny" in text


@pytest.mark.parametrize(
    ("on_a", "on_b", "phrase"),
    [(0.5, 0.5, "train blend"), (0.5, 0.42, "for 1 of the 2"), (0.5, 0.3, "depends"), (0.42, 0.42, "does not show")],
)
def test_a_model_is_chosen_by_held_out_text(on_a, on_b, phrase):
    rows = [("a", "fasttext", 20, 0.4), ("a", "blend", 20, on_a), ("b", "fasttext", 20, 0.4), ("b", "blend", 20, on_b)]
    assert phrase in said(learnt=rows)


def test_what_is_learnt_breaks_a_tie_between_models_and_never_overrules_held_out_text():
    assert "train blend" in said(learnt=[("a", "fasttext", 10, 0.41), ("a", "blend", 20, 0.4)])
    assert "train fasttext" in said(learnt=[("a", "fasttext", 10, 0.5), ("a", "blend", 20, 0.4)])


def test_each_corpus_gets_the_model_that_its_audit_would_choose():
    rows = [("a", "fasttext", 10, 0.5), ("a", "blend", 20, 0.4), ("b", "fasttext", 10, 0.41), ("b", "blend", 20, 0.4)]
    assert "depends on the corpus: fasttext for a; blend for b." in said(learnt=rows)


def test_results_of_the_first_release_open_and_three_points_are_no_finding():
    page = html.unescape(study_report(FIRST_RELEASE))
    assert "At 6,000 words, reliability is" in page
    assert all(title in page for title in ("Experiment 1", "Experiment 4", "Tuning", "Transfer"))
    assert page.count("This study cannot say") == 3
    assert "correlates" not in page


def test_newer_results_are_refused(write):
    with pytest.raises(CorsimError, match="newer"):
        study_report(write(json.dumps(json.loads(FIRST_RELEASE.read_text()) | {"version": 3})))
