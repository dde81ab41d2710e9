"""Large inputs take quicker paths than small ones, which must give the same bytes."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.chunks import Chunk, Origin, cut
from corsimtools.similarity.ngrams import ngrams_of
from corsimtools.similarity.streams import read_chunks, to_line
from corsimtools.text import numbering, reader
from corsimtools.text.corpus import Corpus
from corsimtools.text.documents import Document
from corsimtools.text.normalization import Normalization
from corsimtools.text.numbered import NumberedWords
from corsimtools.text.spelling import compiled_memory

LATIN = "The the THE rye, (oat) don't 'tis well-known a/b --- 12 3.5 @name www.example.org pre-\nwar İ \ufb01n"
OTHER_SCRIPTS = "किताब किताबें। क़लम ज़्यादा ภาษาไทย รัฐบาลประกาศนโยบาย 中文法律 ἀπ' 'λόγος' 𐌰𐌱 😀"
TOKENS = [
    *f"{LATIN} {OTHER_SCRIPTS}".split(" "),
    *("abcdefghijklmnopq"[:length] + last for length in (7, 14, 15, 16) for last in "yz"),  # around a key's length
    *["a" * 15 + "𐌰", "a" * 15 + "𐌱", "o\ufffdat", "nu\0l", "x" * 1001],
]
GAPS = [" "] * 12 + ["\n", "\n", "\n\n", "  ", "\t", "\xa0", "\u3000", "\x1f", "\u2028", "\u200b", ""]
SETTINGS = [Normalization(), Normalization(normalize=False), Normalization("haw", keep_case=True)]


def made_up_texts(rng):
    tokens = rng.sample(TOKENS, rng.randint(5, len(TOKENS))) + [f"w{number}" for number in range(30)]
    lengths = rng.choices([0, 1, 30, 400], k=6) + [100]
    texts = ["".join(rng.choice(tokens) + rng.choice(GAPS) for _ in range(length)) for length in lengths]
    return [*texts, "halves \ud800 and \udf30\ud800 of pairs" if rng.random() < 0.2 else "the end"]


def all_that_is_read(texts, normalization):
    documents = [Document(str(number), {}, text.splitlines(True)) for number, text in enumerate(texts)]
    blocks = list(reader.tokenize(documents, normalization, "text"))
    corpus = Corpus.from_blocks(blocks, "text", reader.Reading(normalization))
    chunks = list(cut(blocks, Origin("text", 0, 0, 23, normalization)))
    arrays = [array.tolist() for array in (corpus.ids, corpus.line_ends, corpus.documents.ends)]
    return blocks, ([(block.content.listed, block.starts) for block in blocks], corpus.types, arrays, chunks)


@pytest.mark.parametrize("seed", range(60))
def test_compiled_loops_give_the_words_chunks_and_corpus_that_lists_give(monkeypatch, remarks, seed):
    rng = random.Random(seed)
    texts, normalization = made_up_texts(rng), rng.choice(SETTINGS)
    monkeypatch.setattr(reader, "BLOCK_BYTES", rng.choice([40, 400, 2000]))
    monkeypatch.setattr(compiled_memory, "REMEMBERED", rng.choice([20, 10_000]))
    monkeypatch.setattr(numbering, "_MIN_SLOTS", rng.choice([2, 32, 4096]))
    _, expected = all_that_is_read(texts, normalization)
    said = list(remarks.messages)
    monkeypatch.setattr(reader, "_SMALL_INPUT", rng.choice([0, 200]))
    blocks, found = all_that_is_read(texts, normalization)
    assert isinstance(blocks[-1].content, NumberedWords)
    assert found == expected
    assert remarks.messages == said + said


@pytest.mark.parametrize("seed", range(10))
def test_tokens_are_numbered_as_a_dict_numbers_them_and_spelt_back(monkeypatch, seed):
    monkeypatch.setattr(numbering, "_MIN_SLOTS", 2)
    rng, table, expected = random.Random(seed), numbering.Numbering(), {"\n": 0}
    for _ in range(30):
        stems = ["क" * rng.randrange(40) for _ in range(rng.randrange(300))]
        lines = [[stem + rng.choice("ab𐌰") for stem in stems[at::7]] for at in range(7)]
        text, before = "\n".join(map(" ".join, lines)), len(expected)
        numbers = table.numbers(text)
        assert numbers.tolist() == [expected.setdefault(token, len(expected)) for token in re.findall(r"\S+|\n", text)]
        assert table.text(numbers) == text
        if rng.random() < 0.5:
            table.keep_first(before)
            expected = dict(list(expected.items())[:before])


def test_every_space_that_python_knows_parts_tokens():
    spaces = [point for point in range(sys.maxunicode + 1) if chr(point).isspace()]
    assert np.flatnonzero(numbering._KINDS != numbering._IN_TOKEN).tolist() == spaces


@pytest.mark.parametrize("letters", [20, 253, 254, 255, 600])
@pytest.mark.parametrize("n", [2, 3, 4])
def test_ngrams_are_scikit_learns_in_small_and_large_alphabets(letters, n):
    rng, alphabet = random.Random(letters), [chr(0x4E00 + number) for number in range(letters)]
    words = ["".join(rng.choices(alphabet[:size], k=rng.randint(1, 6))) for size in (3, letters) for _ in range(300)]
    texts = [" ".join(words[:300]), "", " ".join(words + alphabet)]
    ngrams, theirs = ngrams_of(f"c{n}"), CountVectorizer(analyzer="char_wb", ngram_range=(n, n)).build_analyzer()
    assert ngrams.total(map(ngrams.bag, texts)) == Counter(theirs(" ".join(texts)))


@pytest.mark.parametrize("name", ["news", "not utf-8 \udce9"])
def test_late_lines_of_a_stream_are_written_as_early_ones_are(name):
    text = "".join(map(chr, [*range(0x3000), 0x10330]))
    line = to_line(Origin(name, 500, 1, 1, Normalization(), shuffle=2**70), text=text, counts=[0, 2**40])
    assert line == json.dumps(json.loads(line), ensure_ascii=False, separators=(",", ":")) + "\n"


def test_late_lines_of_a_stream_are_read_as_early_ones_are(write):
    origin = Origin("news", 0, 2, 2, Normalization())
    chunks = [Chunk(replace(origin, chunk=number), 'किताब\n"a\\') for number in range(40)]
    stream = "".join(to_line(chunk.origin, text=chunk.text) for chunk in chunks)
    assert list(read_chunks([write(stream.replace('"version"', '"own":NaN,"version"'))])) == chunks
    with pytest.raises(CorsimError, match="line 40: is not JSON"):
        list(read_chunks([write(stream[:-9])]))


def test_a_small_input_is_chunked_without_the_libraries_for_large_ones(write):
    program = f"""
import sys
from corsimtools.similarity.chunks import chunk_corpora
from corsimtools.similarity.streams import to_line
lines = [to_line(chunk.origin, text=chunk.text) for chunk in chunk_corpora([{str(write("oat rye " * 30_000))!r}])]
print(len(lines), *sorted(sys.modules.keys() & {{"numpy", "numba", "msgspec"}}))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "3\n"
