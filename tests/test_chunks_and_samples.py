from collections import Counter
from itertools import combinations
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.chunks import chunk_corpora
from corsimtools.similarity.streams import read_chunks, to_line
from corsimtools.text.corpus import read_corpus
from corsimtools.text.sampling import Sampler, sentence_slice

WORDS = st.lists(
    st.tuples(st.sampled_from(["a", "rye", "किताब", "𐌰𐌱"]), st.sampled_from([" ", "\n", "\r\n", "\r", " \n\n"])),
    min_size=1,
)


@given(WORDS, st.integers(1, 9), st.integers(4, 40))
def test_no_word_is_lost_or_repeated_wherever_a_buffer_ends(write, words, size, buffer):
    path = write("".join(word + gap for word, gap in words))
    with (
        mock.patch("corsimtools.base.files.reading.BLOCK_BYTES", buffer),
        mock.patch("corsimtools.text.reader.BLOCK_BYTES", buffer),
    ):
        chunks = list(chunk_corpora([path], size=size, keep_rest=True))
        corpus = read_corpus(path)
    assert [word for chunk in chunks for word in chunk.text.split()] == [word for word, _ in words]
    assert [chunk.origin.words for chunk in chunks] == [len(chunk.text.split()) for chunk in chunks]
    assert all(chunk.origin.words == size for chunk in chunks[:-1])
    assert "".join(corpus.text()) == "".join(word + (" " if gap == " " else "\n") for word, gap in words).strip() + "\n"
    assert list(read_chunks([write("".join(to_line(c.origin, text=c.text) for c in chunks), "chunks")])) == chunks


def test_the_rest_is_dropped_and_counted(write, remarks):
    assert len(list(chunk_corpora([write("a b c d e f g")], size=3))) == 2
    assert "1 word" in remarks.text
    with pytest.raises(CorsimError, match="has 7 words.*--size 3"):
        list(chunk_corpora([write("a b c d e f g")]))


def test_shuffling_is_seeded_and_comes_before_the_limit(corpora):
    def lines(**options):
        return [
            line
            for chunk in chunk_corpora([corpora / "news.txt"], size=1200, **options)
            for line in chunk.text.split("\n")
        ]

    assert lines(shuffle=True) == lines(shuffle=True) != lines(shuffle=True, seed=1)
    assert sorted(lines(shuffle=True)) == sorted(lines())
    assert lines(shuffle=True, limit=2400) == lines(shuffle=True)[:200]


def lines_of(corpus):
    return "".join(corpus.text()).splitlines()


def test_nested_samples_are_whole_runs_in_order():
    corpus = corpus_of(made_up_text(30_000))
    small, large = Sampler(corpus).nested([3000, 12_000])
    assert (len(small), len(large)) == (3000, 12_000)
    assert set(lines_of(small)) < set(lines_of(large))
    number = {line: at for at, line in enumerate(lines_of(corpus))}
    places = [number[line] for line in lines_of(small)]
    assert places == sorted(places)
    assert set(Counter(place // 50 for place in places).values()) == {50}  # runs of 600 words


def test_copies_of_a_long_line_stay_in_one_sample():
    sampler = Sampler(corpus_of(made_up_text(6000) * 2 + made_up_text(12_000, seed=1)))
    samples = sampler.disjoint([sampler.largest(3)] * 3)
    assert sampler.repeated_share() == 0.25
    assert len(samples[0]) >= 6000
    assert not any(set(lines_of(a)) & set(lines_of(b)) for a, b in combinations(samples, 2))


def test_a_corpus_on_one_line_can_be_used_up():
    corpus = corpus_of(" ".join(f"w{number}" for number in range(7000)))
    assert len({word for sample in Sampler(corpus).disjoint([1400] * 5) for word in sample.types}) == 7000
    with pytest.raises(CorsimError, match="7,000 words.*--words 1400"):
        Sampler(corpus).disjoint([1401] * 5)


def test_sentence_slices_are_nested():
    corpus = corpus_of(made_up_text(6000))
    quarter, half = (set(lines_of(sentence_slice(corpus, share))) for share in (0.25, 0.5))
    assert quarter < half
    assert (len(quarter), len(half)) == (125, 250)
