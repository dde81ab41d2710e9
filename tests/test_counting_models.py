from collections import Counter

import numpy as np
import pytest
from scipy import sparse
from texts import corpus_of, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.embeddings.counting import svd
from corsimtools.embeddings.counting.cooccurrence import count_pairs
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.training import train
from corsimtools.embeddings.vocabulary import Vocabulary


def test_the_worked_example():
    def cells(cds):
        model = train(corpus_of("a b c"), Settings.of("ppmi", win=1, min_count=1, cds=cds))
        assert model.words == ["a", "b", "c"]
        return model.vectors.toarray()

    assert cells(1) == pytest.approx(0.6931 * np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]), abs=1e-4)
    assert (cells(0.75)[0, 1], cells(0.75)[1, 0]) == pytest.approx((0.7835, 0.6103), abs=1e-4)


@pytest.mark.parametrize(
    "options", [{}, {"dynamic_window": True}, {"delete_rare": True}, {"subsample": 0.001, "dynamic_window": True}]
)
def test_counts_match_a_plain_loop_across_blocks(monkeypatch, options):
    monkeypatch.setattr("corsimtools.embeddings.counting.cooccurrence._BLOCK_PAIRS", 301)
    text, settings = made_up_text(1800), Settings.of("ppmi", win=3, **options)
    corpus, frequency = corpus_of(text), Counter(text.split())
    vocabulary = Vocabulary.of(corpus, 5)
    ratio = {word: settings.subsample * vocabulary.counts.sum() / frequency[word] or 1 for word in vocabulary.words}
    keep = {word: min(1, value**0.5 + value) for word, value in ratio.items()}
    expected = np.zeros((len(keep), len(keep)))
    for line in text.splitlines():
        words = [word for word in line.split() if word in keep or not settings.delete_rare]
        for i, j in np.ndindex(len(words), len(words)):
            if 0 < abs(i - j) <= 3 and words[i] in keep and words[j] in keep:
                weight = (4 - abs(i - j)) / 3 if settings.dynamic_window else 1
                expected[vocabulary.words.index(words[i]), vocabulary.words.index(words[j])] += (
                    weight * keep[words[i]] * keep[words[j]]
                )
    assert np.allclose(count_pairs(corpus, vocabulary, settings).toarray(), expected)


def test_the_shift_is_the_log_of_neg():
    plain, shifted = (
        train(corpus_of(made_up_text(6000)), Settings.of("ppmi", neg=neg)).vectors.toarray() for neg in (1, 5)
    )
    assert np.allclose(shifted, np.maximum(plain - np.log(5), 0), atol=1e-5)


@pytest.mark.parametrize(("eig", "add_context", "neg"), [(0, False, 1), (0.5, True, 1), (1, False, 5)])
def test_svd_matches_a_dense_one(eig, add_context, neg):
    corpus = corpus_of(made_up_text(30_000))
    left, singular, right = np.linalg.svd(
        train(corpus, Settings.of("ppmi", win=5, neg=neg)).vectors.toarray().astype(float)
    )
    expected = unit_rows((left[:, :40] + add_context * right[:40].T) * singular[:40] ** eig)[0]
    found, usable = unit_rows(
        train(corpus, Settings.of("svd", dim=40, eig=eig, add_context=add_context, neg=neg)).vectors
    )
    assert usable.mean() > 0.9
    assert np.abs(found @ found.T - expected @ expected.T)[np.ix_(usable, usable)].max() < 0.01


def test_the_filtered_solver_matches_a_dense_one_on_any_number_of_threads(monkeypatch):
    matrix = sparse.random_array((1300, 1300), density=0.03, dtype=np.float32, format="csr", rng=0)
    monkeypatch.setattr(svd._Solver, "plain", None)
    left, singular, right = svd.truncated_svd(matrix, 200, seed=0)
    u, s, vt = np.linalg.svd(matrix.toarray())
    assert singular == pytest.approx(s[:200], rel=1e-4)
    assert np.abs(left * singular @ right.T - u[:, :200] * s[:200] @ vt[:200]).max() < 0.002
    assert np.array_equal(left, svd.truncated_svd(matrix, 200, seed=0, threads=2)[0])


@pytest.mark.parametrize("size", [2, 3, 17, 48])
def test_matrices_of_low_rank_and_repeated_values(size):
    for dense in (np.eye(size), np.ones((size, size)), np.diag(np.arange(size) % 3)):
        truth = np.linalg.svd(dense, compute_uv=False)
        assert svd.truncated_svd(sparse.csr_array(dense, dtype=np.float32), 500, 0)[1] == pytest.approx(
            truth[truth > 1e-9], rel=1e-4
        )


def test_a_small_vocabulary_does_not_give_orthogonal_words(remarks):
    model = train(corpus_of(made_up_text(6000)), Settings.of("svd"))
    assert model.vectors.shape[1] == len(model.words) // 2
    assert "every cosine 0" in remarks.text


def test_ppmi_memory_follows_its_cells():
    model = train(corpus_of("\n".join(f"w{n} w{n + 1}" for n in range(100_000))), Settings.of("ppmi", min_count=1))
    assert model.vectors.nnz == 200_000


@pytest.mark.parametrize("model", ["fasttext", "sgns", "svd", "ppmi", "blend"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rye oat", "2 words.*--min-count to 1"),
        ("rye " * 99, "99 words of 1 type"),
        ("rye\noat\n" * 9, "no line has two"),
    ],
)
def test_too_little_text(model, text, message):
    with pytest.raises(CorsimError, match=message):
        train(corpus_of(text), Settings.of(model))


def test_bare_settings_take_the_defaults_and_the_checks():
    assert Settings("SVD", dim=20) == Settings.of("svd", dim=20)
    assert Settings("ppmi").min_count == 5
    assert (
        repr(Settings("sgns", add_context=False)) == "<Settings --model sgns --no-add-context --engine native --seed 0>"
    )
    with pytest.raises(CorsimError, match="--dim is 0"):
        Settings("svd", dim=0)
