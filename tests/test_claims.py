"""Resamples, the chance that a neighbour recurs, and associations."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from texts import TOPIC_OF, WORDS, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor
from corsimtools.embeddings.formats import load_model
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import MODELS
from corsimtools.embeddings.training import train
from corsimtools.evaluation.calibration import CALIBRATION
from corsimtools.evaluation.neighbors import neighbors
from corsimtools.study.claims.association import associate
from corsimtools.study.claims.leans import permutation_p
from corsimtools.text.corpus import Corpus
from corsimtools.text.sampling import scrambled

HERE = Executor(jobs=1)
SVD = {"model": "svd", "dim": 100}
SMALL = {"fasttext": {"dim": 8, "neg": 2, "epochs": 2}, "sgns": {"dim": 8}, "ppmi": {}}


def documents(first, words=1500, count=40):
    return Corpus.from_texts([made_up_text(words, seed=first + number) for number in range(count)], "news")


@pytest.fixture(scope="module")
def model():
    return train(documents(0), resamples=8, executor=HERE, **SVD)


@pytest.fixture(scope="module")
def independent():
    return train(documents(100), **SVD)


@pytest.fixture(scope="module")
def of_noise():
    return train(scrambled(documents(0)), resamples=8, executor=HERE, **SVD)


def column(table, name):
    return np.array([row[name] for row in table], float)


@pytest.mark.parametrize("kind", MODELS)
def test_every_model_keeps_its_resamples_and_is_unchanged_by_them(tmp_path, kind):
    corpus, options = documents(0, 600, 10), SMALL.get(kind, {"dim": 8})
    plain, resampled = train(corpus, kind, **options), train(corpus, kind, resamples=4, executor=HERE, **options)
    resampled.save(tmp_path / "news.emb")
    loaded, words = load_model(tmp_path / "news.emb"), plain.words[5:45]
    assert neighbors(loaded, words).to_json() == neighbors(resampled, words).to_json()
    assert np.array_equal(*(column(neighbors(each, words), "cosine") for each in (loaded, plain)))
    assert associate(loaded, words[2:], words[0], words[1]).rows[-1]["low"] is not None
    first, second = (half.count((words[0],)) for half in loaded.resamples.halves[2:])
    assert first + second == loaded.resamples.control.count((words[0],)) == plain.count((words[0],))


def test_recurs_is_borne_out_by_an_independent_corpus(model, independent):
    words = [word for word in model.words[:400] if word in independent.index]
    table = neighbors(model, words)
    theirs = {(row["word"], row["neighbor"]) for row in neighbors(independent, words)}
    said, was = column(table, "recurs"), np.array([100 * ((row["word"], row["neighbor"]) in theirs) for row in table])
    for part in (said < 20, said >= 40):
        assert part.sum() > 100
        assert was[part].mean() == pytest.approx(said[part].mean(), abs=10)


def test_no_neighbour_in_scrambled_text_is_likely_to_recur(of_noise):
    chances = column(neighbors(of_noise, of_noise.words[:300]), "recurs")
    assert chances.mean() < 20
    assert np.mean(chances > 60) < 0.02


def test_a_neighbour_that_is_only_spelt_alike_is_marked():
    stem, other = WORDS[0, 2], WORDS[0, 3]
    texts = [made_up_text(600, seed=seed) for seed in range(40)]
    texts = [text.replace(f" {stem} ", " wyxyqhjc ").replace(f" {other} ", " wyxyqhjcs ") for text in texts]
    spelt = train(Corpus.from_texts(texts), resamples=4, executor=HERE, dim=20, neg=5, subsample=0.01)
    marked = {row["neighbor"]: row["spelling"] for row in neighbors(spelt, "wyxyqhjc")}
    assert marked.pop("wyxyqhjcs")
    assert np.mean(list(marked.values())) < 0.3
    assert [(row["recurs"], row["spelling"]) for row in neighbors(spelt, "wyxyqhjcz", k=1)] == [(None, True)]


def test_weat_gives_a_worked_example():
    """With A and B as the axes, the leans are 1, 1/5, -1/5 for X and 7/17, -7/13, -1 for Y."""
    vectors = {"a": [1, 0], "b": [0, 1], "x1": [2, 0], "x2": [4, 3], "x3": [3, 4]}
    vectors |= {"y1": [15, 8], "y2": [5, 12], "y3": [0, 3]}
    model = Model("m", list(vectors), np.array(list(vectors.values()), np.float32))
    table = associate(model, ["x1", "x2", "x3"], "a", "b", versus="y1,y2,y3")
    # The means are 0.33333 and -0.37557, and the six leans' standard deviation is 0.71229.
    expected = [1, 1 / 5, -1 / 5, 7 / 17, -7 / 13, -1, 0.33333, -0.37557, 0.99523]
    assert column(table, "value") == pytest.approx(expected, abs=1e-4)
    # Of the 20 ways to choose three words, X itself and {x1, y1, x2} and {x1, y1, x3} lean as far.
    assert table.rows[-1]["p"] == 3 / 20
    assert associate(model, "x2", ["a", "b"]).rows[0] | {"value": 0} == {
        "figure": "cosine", "name": "x2", "group": "words", "count": None, "value": 0
    }  # fmt: skip
    assert associate(model, "x2", ["a", "b"]).rows[0]["value"] == pytest.approx(0.7)


@pytest.mark.parametrize("sizes", [(3, 5), (6, 2), (25, 20)])
def test_the_permutation_test_matches_scipy(sizes):
    rng = np.random.default_rng(0)
    groups = rng.normal(0.5, size=sizes[0]), rng.normal(size=sizes[1])
    theirs = stats.permutation_test(
        groups, lambda x, y, axis: x.sum(axis) - y.sum(axis), alternative="greater", n_resamples=30_000, rng=rng
    )
    assert permutation_p(*groups) == pytest.approx(theirs.pvalue, abs=1e-9 if sum(sizes) < 10 else 0.005)


def leans(model, words):
    """Every word's lean between each of ten pairs of topics."""
    rows = []
    for topic in range(0, 20, 2):
        table = associate(model, words, WORDS[topic, :2].tolist(), WORDS[topic + 1, :2].tolist())
        rows += [row | {"side": TOPIC_OF[row["name"]] - topic} for row in table if row["figure"] == "lean"]
    return rows


@pytest.fixture(scope="module")
def targets(model, independent):
    return [word for word in WORDS[:, 2:8].ravel().tolist() if min(m.count((word,)) for m in (model, independent)) > 20]


def test_ranges_and_signs_hold_in_an_independent_corpus(model, independent, targets):
    ours, theirs = leans(model, targets), column(leans(independent, targets), "value")
    inside = np.mean((column(ours, "low") <= theirs) & (theirs <= column(ours, "high")))
    assert 0.9 <= inside <= 0.995  # made-up documents are more alike than real ones, so ranges are wide for them
    kept_sign = column(ours, "value") * theirs > 0
    assert 100 * kept_sign.mean() == pytest.approx(column(ours, "recurs").mean(), abs=6)
    own_topic = [row for row in ours if row["side"] == 0]
    assert np.mean(column(own_topic, "value") > column(own_topic, "control")) > 0.8


def test_scrambled_text_has_no_leans(of_noise, targets):
    rows = leans(of_noise, targets)
    assert np.mean(column(rows, "low") * column(rows, "high") > 0) < 0.03
    assert column(rows, "recurs").mean() < 62


def test_missing_rare_and_repeated_words_are_named(model, remarks):
    common, rare = model.words[:3], model.words[-1]
    table = associate(model, [common[0], common[0].upper(), common[1], rare, "qqq"], common[1], common[2])
    assert [row["name"] for row in table] == [common[0], rare, "words"]
    assert table.settings["missing"] == ["qqq"]
    for said in ("lacks: qqq", f"uses: {rare}", f"no range for {rare}", "compared with itself", "one document"):
        assert said in remarks.text
    assert "low" not in associate(replace(model, resamples=None), common[0], common[1]).columns
    assert "--resamples 8" in remarks.text
    with pytest.raises(CorsimError, match="both 'toward' and 'against'"):
        associate(model, rare, common[:2], common[1:])
    with pytest.raises(CorsimError, match="mael.txt"):
        associate(model, rare, "mael.txt")


def test_too_few_documents_and_odd_numbers_are_refused():
    with pytest.raises(CorsimError, match="it has 5, each one document"):
        train(documents(0, 600, 5), "ppmi", resamples=8)
    with pytest.raises(CorsimError, match="even number"):
        train(documents(0, 600, 5), "ppmi", resamples=7)


def test_the_commands(sh):
    command = "train news.txt --model ppmi --resamples 4"
    sh(f"{command} -j 2 -o a.emb && {command} -j 1 | cmp - a.emb")
    assert "up to date" in sh(f"{command} --resume -o a.emb 2>&1")
    assert "lacks these resamples" in sh(f"{command} --resamples 6 -j 1 --resume -o a.emb 2>&1")
    assert "needs an .emb file" in sh.fails(f"{command} -o a.vec")
    assert list(sh.rows(f"corsim neighbors a.emb {WORDS[0, 0]}")[0])[4:] == [
        "count", "neighbor_count", "recurs", "spelling"
    ]  # fmt: skip
    for name, words in {"x": WORDS[0, 1:6], "y": WORDS[1, 1:6]}.items():
        (sh.folder / f"{name}.txt").write_text("\n".join(words))
    command = f"corsim associate a.emb x.txt --versus y.txt --toward {WORDS[0, 0]} --against {WORDS[1, 0]}"
    result = json.loads(sh(f"{command} --json"))
    weat = result["associate"]["effect_size"]["weat"]
    assert weat["low"] > 0 and weat["recurs"] > 90 and weat["p"] == pytest.approx(1 / 252, abs=1e-6)
    assert result["signature"]["model"]["resamples"]["unit"] == "run of 3,000 words"
    assert "also an input" in sh.fails(f"{command} -o y.txt")


def test_the_calibration_follows_from_the_kept_measurements(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[1] / "benchmarks"), *sys.path])
    import claims

    shipped = json.loads(CALIBRATION.read_text())
    assert sorted(shipped) == sorted(MODELS)
    for kind, parts in claims.calibration(claims.read_kept()).items():
        for part, weights in parts.items():
            assert weights == pytest.approx(shipped[kind][part], abs=0.002)
