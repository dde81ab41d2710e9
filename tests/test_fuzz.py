"""Damaged copies of good files: each of our parsers must read them or raise our own error."""

import random
from contextlib import suppress

import numpy as np
import pytest
from corpus_files import EXAMPLES, documents, workbook

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.headed import read_headed_table
from corsimtools.embeddings.formats import load_model, save_model
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.subwords import Hashing, Subwords
from corsimtools.evaluation.correlate import correlate
from corsimtools.evaluation.gold import read_gold
from corsimtools.evaluation.neighbors import neighbors
from corsimtools.evaluation.targets import read_targets
from corsimtools.similarity.features import FeatureList, read_features
from corsimtools.similarity.profiles import read_vectors
from corsimtools.similarity.scores import rho
from corsimtools.similarity.streams import read_chunks
from corsimtools.similarity.vectors import featurize
from corsimtools.study.tune.grid import configurations, read_grid
from corsimtools.text.corpus import read_corpus
from corsimtools.text.normalization import Normalization

PIECES = [
    b"",
    b"\n",
    b"\t",
    b" ",
    b",",
    b";",
    b'"',
    b"#",
    b"-",
    b"0",
    b"1e999",
    b"9" * 30,
    b"[",
    b"]",
    b"{}",
    b"null",
    b"\xff",
    b"\0",
    b":",
    b"<",
    b">",
    b"&",
    b"\\",
    b"|",
    b"</doc>",
    b"\\ud800",
    b"\xff\xff\xff\x7f",
]
RECORD = '{{"corpus":"a","chunk":{},"lang":"hin","words":3,"text":"rye oat hay",'
RECORD += '"features":"f","counts":[1,{},3],"size":3,"normalization":{{"keep_case":false}}}}\n'
ROUNDS = 200


def use_model(path):
    return neighbors(load_model(path), ["rye"])


def read_as(name):
    """As it is recognised, as the format that it was, and for its lemmas."""

    def use(path):
        for options in ({"format": name}, {"text_field": "lemma"}):
            with suppress(CorsimError):
                documents(path, **options)
        return documents(path)

    return use


def fasttext_file(folder):
    subwords = Subwords(Hashing(3, 4, 5), np.ones((5, 2), np.float32))
    save_model(Model("m", ["rye", "oat"], np.eye(2, dtype=np.float32), subwords=subwords), folder / "m.bin")
    return (folder / "m.bin").read_bytes()


CASES = {
    "gold.csv": ("ID,w1,w2,PoS,1,2,3,mean\n1,rye,oat,n,1,2,3,2.5\n2,hay,oat,n,4,2,3,3.1\n", read_gold),
    "gold.txt": ("rye\toat\t2.5\t1\t3\nhay\toat\t3.1\t3\t4\n", read_gold),
    "table.tsv": (
        "lang\tx\ty\na\t1\t2\na\t2\t5\na\t3\t3\n",
        lambda path: correlate([path], "x", "y", within="lang"),
    ),
    "words.txt": ("word,count\nrye,3\noat,2\n", lambda path: read_targets(path, Normalization())),
    "features.json": (
        FeatureList("c2", ("ab", " a"), Normalization()).to_json(),
        lambda path: read_features(path, Normalization()),
    ),
    "chunks.jsonl": (
        RECORD.format(0, 2) + RECORD.format(1, 5),
        lambda path: [v.to_line() for v in featurize(read_chunks([path]))],
    ),
    "vectors.jsonl": (RECORD.format(0, 2) + RECORD.format(1, 5), lambda path: rho(read_vectors([path])).to_json()),
    "m.vec": ("2 2\nrye 1 0\noat 0.5 1\n", use_model),
    "word2vec.bin": (b"2 2\nrye \0\0\x80?\0\0\0\0\noat \0\0\0?\0\0\x80?\n", use_model),
    "fasttext.bin": (fasttext_file, use_model),
    "corpus.csv": ('id,text\n1,"rye, oat"\n2,hay\n', read_corpus),
    "corpus.tsv": ('id\ttext\n1\t"rye oat"\n2\thay\n', read_corpus),
    "corpus.jsonl": ('{"text": "rye"}\n{"text": ["oat", "hay"]}\n', read_corpus),
    **{name: (content, read_as(name)) for name, content in EXAMPLES.items()},
    "gold.xlsx": (workbook(pairs=[["rye", "oat", 2.5], ["hay", "oat", 3]]), read_gold),
    "metadata.csv": ("Books\n\nfile,author\na,Ann\nb,Bo\n", read_headed_table),
    "page.html": ("<html><![CDATA[rye]]><p>oat &amp; <!-- x --></p>", read_corpus),
    "preset.yaml": ("model: svd\nsvd: {win: 3, cds: 0.75}\n", lambda path: Settings.of(preset=str(path))),
    "grid.yaml": ("model: [svd]\nwin: [2, 3]\n", lambda path: configurations(read_grid(path))),
}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", CASES)
def test_damage_never_crashes_a_parser(write, tmp_path, name):
    good, use = CASES[name]
    good = good(tmp_path) if callable(good) else good.encode() if isinstance(good, str) else good
    assert use(write(good, name))
    rng = random.Random(0)
    for _ in range(ROUNDS):
        data = good
        for _ in range(rng.randint(1, 3)):
            at, piece = rng.randrange(len(data) + 1), rng.choice(PIECES)
            data = data[:at] + piece + data[at + rng.choice([0, 1, len(piece), len(piece), 5, 999]) :]
        with suppress(CorsimError):
            use(write(data, name))
