"""How often the 95% intervals of rho and homogeneity, from part of a corpus, hold the value of the whole.

A corpus of documents is divided into its earlier and its later half, and each part is documents drawn at random from
both. The English novels are one plain file, and each part is a stretch of each half. All share one feature list.
"""

import numpy as np
from common import arguments, document_files, load, print_table

from corsimtools.similarity.chunks import chunk_corpora
from corsimtools.similarity.features import background_features
from corsimtools.similarity.scores import rho
from corsimtools.similarity.vectors import featurize
from corsimtools.text.spans import Spans

DRAWS = 40


def scores(early, late, features):
    """The rows for early with itself, early with late, and late with itself."""
    return rho(featurize(chunk_corpora([early, late]), features)).rows


def draw_documents(corpus, words, rng):
    order = rng.permutation(len(corpus.documents))
    enough = np.searchsorted(np.cumsum(corpus.documents.spans(order).lengths), words) + 1
    return corpus.select(corpus.documents.spans(np.sort(order[:enough])))


def draw_stretch(corpus, words, rng):
    start = rng.integers(len(corpus) - words, size=1)
    return corpus.select(Spans(start, start + words))


def coverage(path, sizes, draw):
    corpus, rng = load(path), np.random.default_rng(0)
    features = background_features([path], top=5000)
    ends = corpus.documents.ends if len(corpus.documents) > 1 else corpus.line_ends
    middle = ends[np.searchsorted(ends, len(corpus) // 2)]
    halves = [corpus.select(Spans(*np.array([[a], [b]]))) for a, b in ((0, middle), (middle, len(corpus)))]
    truth = [row["rho"] for row in scores(*halves, features)]
    for words in sizes:
        parts = [scores(*(draw(half, words, rng) for half in halves), features) for _ in range(DRAWS)]
        holds = np.array([[r["low"] <= t <= r["high"] for r, t in zip(rows, truth, strict=True)] for rows in parts])
        yield {
            "corpus": corpus.name,
            "words": words,
            "unit": parts[0][0]["unit"],
            "rho (%)": 100 * holds[:, 1].mean(),
            "homogeneity (%)": 100 * holds[:, [0, 2]].mean(),
            "width for rho": np.mean([rows[1]["high"] - rows[1]["low"] for rows in parts]),
        }


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", help="part of a corpus's name")
    given = parser.parse_args()
    cases = [(path, (150_000, 300_000), draw_documents) for path in document_files(given.data)]
    cases.append((given.data / "corpora/eng/novels.txt.xz", (300_000, 1_000_000), draw_stretch))
    print_table([row for case in cases if (given.only or "") in case[0].name for row in coverage(*case)])
