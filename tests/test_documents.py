"""Documents: their fields, selecting and splitting by them, and samples that keep them whole."""

import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.chunks import chunk_corpora
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.inspection import inspect
from corsimtools.text.sampling import Sampler, halves, scrambled
from corsimtools.text.spans import Spans, cut_at, gather
from corsimtools.text.units import units_of

FIELDS = {
    "id": list("abcde"),
    "Year": [1850, 1900.0, None, "1949-12-31", 1950],
    "party": ["Whig", "Tory", "whig ", "", "Tory"],
}


def five(**options):
    return Corpus.from_texts(["rye", "oat hay", "corn", "rice", "barley"], fields=FIELDS, **options)


def library(documents=12, words=3000, **options):
    texts = [made_up_text(words + 60 * number, seed=number) for number in range(documents)]
    return Corpus.from_texts(texts, fields={"author": [number % 4 for number in range(documents)]}, **options)


def lines_of(corpus):
    return "".join(corpus.text()).splitlines()


@pytest.mark.parametrize(
    ("conditions", "ids"),
    [
        ("year<1900", "a"),
        ("YEAR <= 1949", "abd"),
        (["year>=1900", "party=tory"], "be"),
        ("party != 'Whig'", "be"),
        ("year=1949", "d"),
        ("year>1949-06", "de"),
        ("id=c", "c"),
    ],
)
def test_where(conditions, ids):
    assert five(where=conditions).documents.ids == list(ids)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "yaer<1900"}, "did you mean 'Year'"),
        ({"where": "year"}, "not a condition"),
        ({"where": "year=<1900"}, "not a condition"),
        ({"where": "party<Whig"}, "numbers, or dates"),
        ({"where": "year<1000"}, "0 of 5 documents"),
        ({"group_by": "author"}, "unknown field"),
        ({"langauge": "hin"}, "unknown option"),
    ],
)
def test_mistakes_in_a_selection(options, message):
    with pytest.raises(CorsimError, match=message):
        five(**options)


def test_long_ids_are_compared_exactly():
    users = ["1234567890123456789", "1234567890123456790"]
    assert lines_of(Corpus.from_texts(["rye", "oat"], fields={"user": users}, where=f"user={users[1]}")) == ["oat"]


def test_inspect_shows_no_control_character():
    corpus = Corpus.from_texts(["rye"], fields={"title": ["a\x9b\x1b\nb"]})
    assert "title, 1 value: a b (1)" in inspect(corpus).to_text()


def test_split(remarks):
    assert {part.name: part.documents.ids for part in five().split("party")} == {
        "corpus/Whig": ["a", "c"],
        "corpus/Tory": ["b", "e"],
    }
    assert "left out 1 document" in remarks.text
    assert {part.name: lines_of(part) for part in five().split("year:1900,1950")} == {
        "corpus/before-1900": ["rye"],
        "corpus/1900-to-1950": ["oat hay", "rice"],
        "corpus/from-1950": ["barley"],
    }


def test_a_table_gives_a_folders_files_their_fields(write, tmp_path, remarks):
    for name in ("a.txt", "deep/b.txt", "c.txt"):
        write(f"{name[-5]}x", f"corpus/{name}")
    table = write("My books\n\nAuthor;File\nAda;A\nBo;b.txt\n", "books.csv")
    documents = read_corpus(tmp_path / "corpus", metadata=table).documents
    assert dict(zip(documents.ids, documents.fields["Author"], strict=True)) == {
        "a.txt": "Ada",
        "c.txt": "",
        "deep/b.txt": "Bo",
    }
    assert "1 of 3 documents have no row" in remarks.text
    with pytest.raises(CorsimError, match="names no document"):
        read_corpus(tmp_path / "corpus", metadata=write("file,year\nz,1900\n"))


def test_the_options_reach_the_pipe(sh):
    parties = {"Whig": 0, "Tory": 1, "Other": 2}
    sizes = {"Whig": 6, "Tory": 6, "Other": 1}
    records = [
        {"party": party, "year": 1800 + number, "text": made_up_text(1200, register, number)}
        for party, register in parties.items()
        for number in range(sizes[party])
    ]
    (sh.folder / "talks.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    rows = sh.rows("chunk talks.jsonl --split party --where 'year<1805' --size 2000 | featurize | rho")
    assert [(row["a"], row["b"], row["pairs"]) for row in rows] == [
        ("talks/Whig", "talks/Whig", "3"),
        ("talks/Whig", "talks/Tory", "9"),
        ("talks/Tory", "talks/Tory", "3"),
    ]
    assert sh.rows("chunk talks.jsonl --group-by party --size 600 | featurize | homogeneity")[0]["unit"] == "party"


@given(st.lists(st.lists(st.sampled_from(["rye", "oat", "\n", "..."]), max_size=6), min_size=1), st.integers(4, 30))
def test_documents_keep_their_words_wherever_a_block_ends(monkeypatch, texts, size):
    monkeypatch.setattr("corsimtools.text.reader.BLOCK_BYTES", size)
    monkeypatch.setattr("corsimtools.text.corpus._TEXT_BLOCK_WORDS", size // 4)
    texts = [*texts, ["hay"]]
    words = {str(at): [word for word in text if word.isalpha()] for at, text in enumerate(texts, 1)}
    corpus = Corpus.from_texts(texts)
    for each in (corpus, read_corpus([corpus, corpus]).select(Spans(np.array([0]), np.array([len(corpus)])))):
        found = np.split(np.array(each.types)[each.ids], each.documents.ends[:-1])
        assert dict(zip(each.documents.ids, map(list, found), strict=True)) == {k: v for k, v in words.items() if v}


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 9)), min_size=1), st.sets(st.integers(0, 30)), st.data())
def test_spans_match_a_plain_loop(given_spans, cuts, data):
    starts, lengths = np.array(given_spans).T
    spans = cut_at(Spans(starts, starts + lengths), np.array(sorted(cuts), int))
    blocks = list(gather(np.arange(30), spans, data.draw(st.integers(1, 9))))
    positions = [(at, at + 1 in cuts or at + 1 == s + n) for s, n in given_spans for at in range(s, s + n)]
    assert [(at, place in ends) for ids, ends in blocks for place, at in enumerate(ids, 1)] == positions


def test_samples_take_whole_documents():
    corpus = library()
    sizes = dict(zip(corpus.documents.ids, np.diff(corpus.documents.ends, prepend=0), strict=True))
    sampler = Sampler(corpus)
    samples = sampler.disjoint([sampler.largest(3)] * 3)
    assert sampler.units.name == "document"
    assert not any(set(a.documents.ids) & set(b.documents.ids) for a, b in combinations(samples, 2))
    for sample in samples:
        own = zip(sample.documents.ids, np.diff(sample.documents.ends, prepend=0), strict=True)
        assert sum(size != sizes[name] for name, size in own) <= 1


def test_halves_keep_a_group_together():
    first, second = halves(library(group_by="author"))
    assert len(first) + len(second) == len(library())
    assert sorted([*set(first.documents.fields["author"]), *set(second.documents.fields["author"])]) == list("0123")


def test_short_documents_go_in_runs_and_too_few_fall_back():
    tweets = units_of(Corpus.from_texts(made_up_text(24_000).splitlines()))
    assert (tweets.name, tweets.count) == ("run of documents of about 240 words", 100)
    assert units_of(library(2)).name == "run of 303 words"


def test_disjoint_samples_of_a_plain_file_share_no_long_run():
    corpus = corpus_of("\n".join(f"run{line // 50}x line{line}x" for line in range(1000)))
    first, second = ({word for word in each.types if "run" in word} for each in Sampler(corpus).disjoint([300, 300]))
    assert not first & second
    assert min(len(first), len(second)) > 3  # a run has 100 words


def test_a_chunk_knows_its_document():
    corpus = Corpus.from_texts(["a " * 5, "b " * 12, "c " * 3], fields={"author": ["x", "y", "x"]})
    assert [chunk.origin.document for chunk in chunk_corpora(corpus, size=4)] == [0, 1, 1, 1, 2]
    assert [chunk.origin.document for chunk in chunk_corpora(corpus, size=4, group_by="author")] == [0, 0, 1, 1, 1]


def with_ids(lines):
    return "\n".join(f"id{number} {line}" for number, line in enumerate(lines))


@pytest.mark.parametrize("layout", [with_ids, " ".join])
def test_copies_are_found_whatever_the_lines_and_stay_out_of_disjoint_samples(layout):
    sampler = Sampler(corpus_of(layout(made_up_text(21_000).splitlines() * 4)))
    assert sampler.repeated_share() == pytest.approx(0.75, abs=0.01)
    assert sampler.largest(2) == pytest.approx(len(sampler.corpus) / 8, rel=0.01)


def test_a_near_copy_is_in_no_other_sample(monkeypatch):
    monkeypatch.setattr("corsimtools.text.repeats._BLOCK", 5000)
    texts = [made_up_text(3000, seed=seed).split() for seed in range(8)]
    edited = [word if at % 25 else "edited" for at, word in enumerate(texts[0])]
    corpus = Corpus.from_texts([*texts, edited])
    assert Sampler(corpus).repeated_share() == pytest.approx(1 / 9)
    assert not any("edited" in half.types for half in halves(corpus))
    assert Sampler(Corpus.from_texts(texts)).repeated_share() == 0


def test_scrambling_keeps_the_words_and_the_lines():
    corpus = library(2)
    control = scrambled(corpus)
    assert np.array_equal(control.counts, corpus.counts)
    assert np.array_equal(control.line_ends, corpus.line_ends)
    assert np.mean(control.ids == corpus.ids) < 0.05
