"""The audit, the prediction and held-out pairs, each also where there is nothing to find."""

import json
import random
import shlex

import numpy as np
import pytest
from gensim.test.utils import datapath
from texts import TOPIC_OF, corpus_of, made_up_text

import corsimtools as ct
from corsimtools.evaluation.held_out import held_out_pairs
from corsimtools.evaluation.learnt import Agreement
from corsimtools.study.trust.addition import addition
from corsimtools.study.trust.choice import choose_model
from corsimtools.study.trust.line_order import looks_shuffled
from corsimtools.study.trust.outliers import homogeneity_and_outliers

HERE = ct.Executor(jobs=1)
SVD = ct.Settings.of("svd", dim=20)


@pytest.fixture(scope="module")
def news():
    """60,000 words of real English."""
    return ct.read_corpus(datapath("lee_background.cor"))


def test_shuffled_text_is_noticed():
    lines = made_up_text(30_000).splitlines()
    assert looks_shuffled(corpus_of("\n".join(lines))) is False
    random.Random(0).shuffle(lines)
    assert looks_shuffled(corpus_of("\n".join(lines))) is True
    assert looks_shuffled(corpus_of(" ".join(lines))) is None


def test_runs_of_long_lines_are_not_taken_for_order():
    words = iter(made_up_text(90_000).split())
    lengths = np.repeat([4, 40] * 100, 10)
    corpus = corpus_of("\n".join(" ".join(next(words) for _ in range(length)) for length in lengths))
    assert (looks_shuffled(corpus), looks_shuffled(ct.scrambled(corpus))) == (False, True)


def test_a_chunk_that_does_not_belong_is_found():
    before, after = made_up_text(60_000), made_up_text(120_000, seed=1)
    assert homogeneity_and_outliers(corpus_of(before + after))[1] == []
    (outlier,) = homogeneity_and_outliers(corpus_of(before + made_up_text(20_000, register=1) + after))[1]
    assert (outlier["chunk"], outlier["first_word"]) == (3, 60_001)


def test_a_document_that_does_not_belong_is_named_and_a_short_one_is_not():
    texts = {f"own-{number}": made_up_text(1200 * (1 + number % 6), seed=number) for number in range(30)}
    texts["alien"] = made_up_text(6000).translate(str.maketrans("ae", "ea"))
    corpus = ct.Corpus.from_texts(texts.values(), fields={"id": texts})
    assert [row["document"] for row in homogeneity_and_outliers(corpus)[1]] == ["alien"]


def test_the_worked_example_of_learnt():
    a, b, a_control, b_control = [list("pqrs")], [list("pqrx")], [list("pyzw")], [list("pqyz")]
    row = Agreement([a, b], [a_control, b_control]).summary(units=10)
    assert (row["reliability"], row["control"], row["learnt"]) == (75, (50 + 25) / 2, 37.5)


def model_row(model, held_out, learnt):
    margins = {"held_out_low": held_out and held_out - 0.03, "held_out_high": held_out and held_out + 0.03}
    return {"model": model, "held_out": held_out, **margins, "learnt": learnt, "low": learnt - 1, "high": learnt + 1}


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ([(0.40, 5), (0.30, 20), (0.10, 30)], ("a", "held_out", [])),
        ([(0.40, 5), (0.39, 20), (0.10, 30)], ("b", "learnt", ["a"])),
        ([(0.39, 6), (0.40, 5), (0.10, 30)], ("b", None, ["a"])),
        ([(None, 5), (None, 6), (None, 5)], ("a", None, ["b", "c"])),
    ],
)
def test_held_out_text_chooses_the_model_and_learnt_breaks_a_tie(figures, expected):
    assert choose_model([model_row(name, *each) for name, each in zip("abc", figures, strict=True)]) == expected


def test_the_audit_measures_what_the_commands_do(sh):
    lines = made_up_text(24_000).splitlines(keepends=True)
    (sh.folder / "a b;<b>x.txt").write_text("".join(lines + lines[:100]))
    result = json.loads(sh("corsim audit 'a b;<b>x.txt' --lang hi --json --table words.tsv -o audit.html"))
    half = result["models"]["fasttext"]["words"]
    sh(f"corsim sample 'c=a b;<b>x.txt' --words {half} --disjoint 2 -o halves && train halves/* -o models")
    assert (
        result["reliability"]
        == float(sh.rows("overlap models/*")[0]["overlap"])
        == result["curve"][str(half)]["reliability"]
    )
    assert result["learnt"] == pytest.approx(result["reliability"] - result["control"], abs=1e-5)
    assert result["learnt"] == float(sh.rows("corsim reliability 'a b;<b>x.txt'")[0]["learnt"]) > 5
    assert result["growth"]["learnt"] == float(sh.rows("corsim predict 'a b;<b>x.txt'")[0]["learnt"])
    assert result["models"]["svd"]["seeds"] > 99 > result["models"]["fasttext"]["seeds"] > result["reliability"]
    assert result["corpus"]["words"] == 25_200
    assert result["corpus"]["repeated"] == pytest.approx(100 * 1200 / 25_200)
    assert len(sh.rows("cat words.tsv")) == result["models"]["fasttext"]["targets"]
    assert (
        result["recommendation"]["model"]
        == choose_model([{"model": name, **row} for name, row in result["models"].items()]).model
    )
    assert shlex.split(result["recommendation"]["command"])[1] == "a b;<b>x.txt"
    sh(result["recommendation"]["command"])
    page = (sh.folder / "audit.html").read_text()
    assert page.count("<svg") == 3
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
    assert "http" not in page


def test_gibberish_does_not_pass(news):
    result = ct.audit(ct.scrambled(news), executor=HERE)
    assert result.reliability > 5
    assert all(abs(row["learnt"]) < 1.5 and abs(row["held_out"]) < 0.1 for row in result.models.rows)
    assert abs(result.growth["learnt"]) < 1.5
    assert "Nothing was learnt beyond spelling" in ct.verdict(result)
    firm, spelling = (sum(len(row[name].split()) for row in result.words.rows) for name in ("neighbors", "spelling"))
    assert spelling > 0.7 * firm


def test_the_audit_takes_a_model_and_targets(corpora, remarks):
    targets = [*list(TOPIC_OF)[:200:40], "unheard"]
    result = ct.audit(corpora / "news.txt", words=10_000, model="svd", dim=20, targets=targets, executor=HERE)
    assert [row["model"] for row in result.models.rows] == ["svd", "fasttext", "blend"]
    assert (result.signature["svd"]["dim"], result.corpus["sampled"]) == (20, True)
    assert [row["word"] for row in result.words.rows] == targets[:-1]
    assert "left out 1 of 6 targets" in remarks.text
    assert "sampled" in ct.verdict(result)


def test_more_such_text_helps_and_neither_gibberish_nor_a_copy_does(news):
    own, more = ct.Sampler(news).divided(0.3)
    settings = ct.Settings.of("blend")
    assert addition(own, more, settings, 0, HERE)["low"] > 0
    assert addition(own, ct.scrambled(more), settings, 0, HERE)["low"] < 0
    copy = addition(own, own, settings, 0, HERE)
    assert (copy["repeated"], copy["change"]) == (100, 0)


def test_our_reliability_between_samples_is_real_fasttexts(news):
    """The headline figure, at the paper's settings. Real fastText's threads make it vary by about half a point."""
    samples = ct.Sampler(news).disjoint([20_000, 20_000])
    ours, theirs = (
        ct.overlap([ct.train(each, engine=engine) for each in samples]) for engine in ("native", "fasttext")
    )
    assert ours.rows[0]["overlap"] == pytest.approx(theirs.rows[0]["overlap"], abs=2)


def test_partners_share_a_topic_and_most_foils_do_not():
    pairs = held_out_pairs(corpus_of(made_up_text(60_000)), TOPIC_OF)
    same_topic = np.array([TOPIC_OF[a] == TOPIC_OF[b] for a, b in pairs.pairs])
    assert same_topic[pairs.scores == 1].mean() > 0.9
    assert same_topic[pairs.scores == 0].mean() < 0.35


def test_held_out_pairs_score_any_model_and_gibberish_scores_nothing(sh):
    text = ct.read_corpus(sh.folder / "news.txt")
    ct.train(text, SVD).save(sh.folder / "real.vec")
    ct.train(ct.scrambled(text), SVD).save(sh.folder / "control.emb")
    (sh.folder / "more.txt").write_text(made_up_text(30_000, seed=1))
    real, control = sh.rows("wordsim real.vec control.emb --held-out more.txt")
    assert real["scored"] == real["pairs"] == control["scored"]
    assert float(real["spearman"]) > 0.5 > 0.1 > abs(float(control["spearman"]))
    assert "not held out" in sh.fails("head -3000 news.txt >seen.txt; wordsim control.emb --held-out seen.txt")


def test_prediction_is_near_a_measurement_on_real_text_and_says_when_it_extrapolates(news, remarks):
    (row,) = ct.predict(news, 25_000, executor=HERE).rows
    (measured,) = ct.reliability(news, words=25_000, executor=HERE).rows
    assert row["low"] < row["reliability"] == pytest.approx(measured["reliability"], abs=4)
    assert row["learnt_low"] < row["learnt"] == pytest.approx(measured["learnt"], abs=2)
    far = ct.predict([corpus_of(made_up_text(6000))], 10**9, executor=HERE).rows[0]
    assert (row["calibrated"], far["calibrated"]) == (True, False)
    assert "outside the calibrated range" in remarks.text
    with pytest.raises(ct.CorsimError, match="has 600 words"):
        ct.predict([corpus_of(made_up_text(600))])
