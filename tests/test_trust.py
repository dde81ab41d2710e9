import json
import random
import shlex

import pytest
from gensim.test.utils import datapath
from texts import corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.study.trust.inspection import homogeneity_and_outliers, looks_shuffled
from corsimtools.study.trust.prediction import predict


def test_shuffled_text_is_noticed():
    lines = made_up_text(30_000).splitlines()
    assert looks_shuffled(corpus_of("\n".join(lines))) is False
    random.Random(0).shuffle(lines)
    assert looks_shuffled(corpus_of("\n".join(lines))) is True
    assert looks_shuffled(corpus_of(" ".join(lines))) is None


def test_a_chunk_that_does_not_belong_is_found():
    before, after = made_up_text(60_000), made_up_text(120_000, seed=1)
    assert homogeneity_and_outliers(corpus_of(before + after))[1] == []
    (outlier,) = homogeneity_and_outliers(corpus_of(before + made_up_text(20_000, register=1) + after))[1]
    assert (outlier["chunk"], outlier["first_word"]) == (3, 60_001)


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
    assert result["models"]["svd"]["seeds"] > 99 > result["models"]["fasttext"]["seeds"] > result["reliability"]
    assert result["corpus"]["words"] == 25_200
    assert result["corpus"]["repeated"] == pytest.approx(100 * 1200 / 25_200)
    assert len(sh.rows("cat words.tsv")) == result["models"]["fasttext"]["targets"]
    assert shlex.split(result["recommendation"]["command"])[1] == "a b;<b>x.txt"
    sh(result["recommendation"]["command"])
    page = (sh.folder / "audit.html").read_text()
    assert page.count("<svg") == 2
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
    assert "http" not in page


def test_prediction_is_near_a_measurement_on_real_text_and_says_when_it_extrapolates(sh, remarks):
    news = datapath("lee_background.cor")
    (row,) = sh.rows(f"corsim predict {news} --words 25000")
    sh(f"corsim sample {news} --words 25000 --disjoint 2 -o halves && train halves/* -o models")
    assert float(row["low"]) < float(row["reliability"]) < float(row["high"])
    assert float(row["reliability"]) == pytest.approx(float(sh.rows("overlap models/*")[0]["overlap"]), abs=4)
    far = predict([corpus_of(made_up_text(6000))], 10**9).rows[0]
    assert (row["calibrated"], far["calibrated"]) == ("true", False)
    assert "outside the calibrated range" in remarks.text
    with pytest.raises(CorsimError, match="has 600 words"):
        predict([corpus_of(made_up_text(600))])
