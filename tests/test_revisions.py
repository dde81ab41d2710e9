"""A small result of each method is pinned, so that none can move unless its revision number does.

After changing a method, raise its number in base/revisions.py, and those of the methods whose results move with it.
Then run `bin/run python tests/test_revisions.py`, which pins those methods again and no others.
"""

import json
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from texts import COMMON, gold_text, made_up_text

import corsimtools as ct
from corsimtools.base.revisions import REVISIONS
from corsimtools.evaluation.held_out import held_out_pairs

PINS = Path(__file__).parent / "data/pins.json"
HERE = ct.Executor(jobs=1)
FIRST, SECOND, THIRD = COMMON[:3].tolist()
FILES = {
    "a.xml": "<TEI><text><p>Rye <note>no</note>is <hi>ri</hi>pe</p></text></TEI>",
    "b.csv": "id,kind,message\n1,post,About cats and rye\n2,reply,I like dogs a lot\n",
    "c.jsonl": '{"text": "Oat &amp; <b>hay</b>", "year": 1900}\n',
    "d.srt": "1\n00:00:01,000 --> 00:00:03,500\n<i>Corn grows.</i>\n",
}
SPELLINGS = "Rye’s ﬁeld, 1,000.5 @me www.x.org दु:ख ਆਪ كتـاب ΛΟΓΟΣ.ΚΑΙ 私は学生です ฉันกินข้าว har-\nvest דו״ח"


@cache
def corpus(register=0):
    texts = [made_up_text(600 + 60 * number, register, number) for number in range(12)]
    return ct.Corpus.from_texts([*texts, texts[0]], str(register))


@cache
def model(name="svd", **options):
    return ct.train(corpus(), name, dim=8, **options)


def cosines(trained):
    vectors = trained.lookup(COMMON[:6].tolist()).vectors
    vectors = vectors.toarray() if hasattr(vectors, "toarray") else vectors
    return (vectors @ vectors.T)[0].tolist()


def cells(table, rows=3):
    return [value for row in table.rows[:rows] for value in row.values()]


def from_files(files, use):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        return use(Path(folder))


def gold():
    return from_files({"gold.txt": gold_text()}, lambda folder: ct.read_gold(folder / "gold.txt"))


def vectors():
    return list(ct.featurize(ct.chunk([corpus(0), corpus(1)], size=1000), top=200))


def samples():
    plain = ct.Corpus.from_texts(made_up_text(6000))
    drawn = [*ct.sample(corpus(), 2000, 2), *ct.sample(plain, 1000, 2), *ct.sample(plain, 500), ct.scrambled(plain)]
    return [sample.fingerprint for sample in drawn]


def audit():
    result = ct.audit(corpus(), words=3000, model="ppmi", executor=HERE)
    return [*cells(result.models, 1), *cells(result.words, 2), result.homogeneity["homogeneity"]]


RESULTS = {
    "reading": lambda: [from_files({name: text}, ct.normalize) for name, text in FILES.items()],
    "spelling": lambda: ct.normalize(ct.Corpus.from_texts(SPELLINGS)).split(),
    "sampling": samples,
    "features": lambda: [vectors()[0].features, *vectors()[1].counts[:9].tolist()],
    "similarity": lambda: cells(ct.rho(vectors())) + cells(ct.homogeneity(vectors())),
    "keywords": lambda: cells(ct.keywords(corpus(0), corpus(1))),
    "skip-gram": lambda: cosines(model("fasttext", epochs=3, subsample=0.01)) + cosines(model("sgns", neg=2)),
    "counting": lambda: cosines(ct.train(corpus(), "ppmi", dynamic_window=True, subsample=0.01)),
    "svd": lambda: cosines(model()),
    "blend": lambda: cosines(model("blend")),
    "resampling": lambda: cells(ct.neighbors(model(resamples=4, executor=HERE), FIRST)),
    "association": lambda: cells(ct.associate(model(resamples=4, executor=HERE), FIRST, SECOND, THIRD)),
    "change": lambda: cells(ct.change(corpus(0), corpus(1), targets=[FIRST, SECOND], min_count=3)),
    "held-out": lambda: [" ".join(pair) for pair in held_out_pairs(corpus(), set(corpus().types)).pairs[::97]],
    "neighbors": lambda: cells(ct.neighbors(model(), FIRST)) + cells(ct.overlap([model(), model(eig=1)])),
    "wordsim": lambda: cells(ct.wordsim(model(), gold())),
    "correlate": lambda: cells(ct.correlate([{"x": x, "y": x * x % 7} for x in range(9)], "x", "y")),
    "tuning": lambda: cells(ct.tune(corpus(), gold(), model="ppmi", neg=1, executor=HERE).leads),
    "audit": audit,
    "prediction": lambda: cells(ct.predict(corpus(), 50_000, executor=HERE)),
}


def result_of(method):
    return json.loads(json.dumps(RESULTS[method](), default=np.generic.item))


def test_every_method_is_pinned():
    assert set(REVISIONS) - set(RESULTS) == {"study"}  # tests/test_study.py holds it to the commands' own numbers


@pytest.mark.parametrize("method", RESULTS)
def test_a_result_moves_only_with_its_number(method):
    pin = json.loads(PINS.read_text())[method]
    assert pin["revision"] == REVISIONS[method], "pin the method again: see this file's first lines"
    expected = [pytest.approx(each, rel=2e-3, abs=2e-4) if isinstance(each, float) else each for each in pin["result"]]
    assert result_of(method) == expected, "raise the method's revision number"


def test_models_and_signatures_record_their_numbers():
    assert model().settings["revisions"].items() >= {("svd", REVISIONS["svd"]), ("spelling", REVISIONS["spelling"])}
    assert json.loads(ct.rho(vectors()).to_json())["signature"]["revisions"]["similarity"] == REVISIONS["similarity"]


if __name__ == "__main__":
    pins = json.loads(PINS.read_text()) if PINS.exists() else {}
    for method in RESULTS:
        if pins.get(method, {}).get("revision") != REVISIONS[method]:
            pins[method] = {"revision": REVISIONS[method], "result": result_of(method)}
    lines = (f"  {json.dumps(method)}: {json.dumps(pins[method], ensure_ascii=False)}" for method in RESULTS)
    PINS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
