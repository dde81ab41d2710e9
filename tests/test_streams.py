"""A stream that was cut short is an error, and one that was filtered or joined is not."""

import json
import signal

import pytest
from texts import made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.chunks import chunk_corpora
from corsimtools.similarity.profiles import read_vectors
from corsimtools.similarity.streams import without_false_ends

CHUNKS = "chunk news.txt wiki.txt --size 10000"


@pytest.mark.parametrize(
    "pipe",
    [
        f"{CHUNKS} | head -9 | featurize | homogeneity",
        f"{CHUNKS} | head -3 | featurize --background bible.txt | homogeneity",
        f"{CHUNKS} | featurize | tail -4 | homogeneity",
    ],
)
def test_part_of_a_corpus_needs_partial(sh, pipe):
    assert "--partial" in sh.fails(f"set +o pipefail; {pipe} -o out.tsv")
    assert not (sh.folder / "out.tsv").exists()


def test_partial_is_given_once_and_is_signed(sh):
    result = json.loads(sh(f"{CHUNKS} | head -4 | featurize --partial | homogeneity --json"))
    assert (result["homogeneity"]["news"]["pairs"], result["signature"]["partial"]) == (6, True)


def test_a_killed_chunk_leaves_a_stream_that_is_refused(sh):
    process = sh.start("bash", "-c", "exec chunk --size 1000 >chunks")
    text = made_up_text(180_000)
    while not (sh.folder / "chunks").exists() or not (sh.folder / "chunks").stat().st_size:
        process.stdin.write(text)
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert "cut" in sh.fails("featurize chunks | homogeneity")


def test_no_write_ends_between_corpora(corpora):
    chunks = chunk_corpora([corpora / "news.txt", corpora / "wiki.txt"])
    lines = ((chunk.origin, f"{chunk.origin.corpus[0]}{chunk.origin.chunk}") for chunk in chunks)
    assert list(without_false_ends(lines)) == ["n0", "n1", "n2w0", "w1", "w2"]


def test_whole_corpora_may_be_picked_and_joined(sh):
    whole = sh(f"{CHUNKS} | featurize | rho")
    assert sh(f"{CHUNKS} -o all; (grep '\"news\"' all; grep '\"wiki\"' all) | featurize | rho") == whole


@pytest.mark.parametrize(
    "extra", [{}, {"lang": None, "size": 600, "version": 1, "normalization": {"keep_case": False, "word_chars": ""}}]
)
def test_hand_made_and_version_1_chunks_need_no_end(sh, extra):
    records = [{"corpus": "mine", "chunk": n, "text": made_up_text(600, seed=n), **extra} for n in range(3)]
    (sh.folder / "chunks").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert sh.rows("featurize chunks | homogeneity")[0]["pairs"] == "3"


@pytest.mark.parametrize("counts", ["[true, false]", '["1", "2"]', "[[1], [2]]", "[1, [2]]", "[-1, 2]", "[]", "3"])
def test_counts_that_are_no_counts_are_refused(write, counts):
    with pytest.raises(CorsimError, match="not a list of counts"):
        list(read_vectors([write(f'{{"corpus": "news", "chunk": 0, "counts": {counts}}}\n')]))
