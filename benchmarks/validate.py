"""Checks on real text.

gold      every gold file reads to the pair count and mean in gold/expected.tsv
measures  each measure's accuracy on known-similarity corpora
indic     our spellings beside the Indic NLP Library's (run where indic-nlp-library can be imported)
"""

import csv
import lzma
from collections import Counter
from itertools import combinations
from statistics import mean

import numpy as np
from common import arguments, corpus_files, load, print_table, reading_for

from corsimtools.evaluation.gold import read_gold
from corsimtools.similarity.chunks import Chunk, Origin, cut
from corsimtools.similarity.measures import MEASURES
from corsimtools.similarity.scores import rho
from corsimtools.similarity.vectors import featurize
from corsimtools.text.spelling.tokenizer import Tokenizer

MIXTURES = [
    "ara/periodical ara/wikipedia",
    "deu/drama deu/novels",
    "ita/drama ita/novels",
    "jpn/chat jpn/literature",
    "rus/drama rus/novels",
    "spa/novels spa/techdocs",
]


def gold(data):
    with open(data / "gold/expected.tsv") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            path = str(data / "gold" / row["file"])
            found = read_gold(path, scores=path.replace(".data.", ".gold.") if ".data." in path else None)
            right = len(found.pairs) == int(row["pairs"]) and abs(found.scores.mean() - float(row["mean_score"])) < 1e-5
            yield {"file": row["file"], "score": found.score_column.rpartition("/")[2], "right": right}


def measures(data):
    """Eleven corpora of 100,000 words mix two registers in tenths. A pair inside another pair must be more alike."""
    for names in MIXTURES:
        pieces = []
        for name in names.split():
            corpus = load(data / f"corpora/{name}.txt.xz")
            texts = [chunk.text for chunk in cut(corpus.blocks(), Origin(name, 0, 0, 2000, corpus.normalization))]
            pieces.append(iter(np.random.default_rng(0).permutation(np.array(texts, object))))
        chunks = [
            Chunk(
                Origin(str(tenths), number, 20_000, 20_000, corpus.normalization),
                "\n".join(next(pieces[part < tenths]) for part in range(10)),
            )
            for tenths in range(11)
            for number in range(5)
        ]
        vectors, row = list(featurize(chunks)), {"registers": names}
        for name, measure in MEASURES.items():
            sign = -1 if measure.distance else 1
            alike = {
                (int(each["a"]), int(each["b"])): sign * each[measure.column]
                for each in rho(vectors, measure=name).rows
            }
            pairs = list(combinations(range(11), 2))
            row[name] = 100 * mean(
                alike[i] > alike[o] for i in pairs for o in pairs if i != o and o[0] <= i[0] and i[1] <= o[1]
            )
        yield row


def indic(data):
    from indicnlp.normalize.indic_normalize import IndicNormalizerFactory

    for lang, code in {"hin": "hi", "mar": "mr", "guj": "gu", "pan": "pa"}.items():
        tokens = Counter(
            token for file in corpus_files(data, lang) for token in lzma.decompress(file.read_bytes()).decode().split()
        )
        theirs, ours = IndicNormalizerFactory().get_normalizer(code), Tokenizer(reading_for(lang).normalization)
        direct, after = ours.entries(list(tokens)), ours.entries([theirs.normalize(token) for token in tokens])
        differing = Counter({token: tokens[token] for token, a, b in zip(tokens, direct, after, strict=True) if a != b})
        examples = " ".join(token for token, _ in differing.most_common(8))
        yield {
            "lang": lang,
            "same (%)": f"{100 - 100 * differing.total() / tokens.total():.3f}",
            "with a colon (%)": 100 * sum(n for t, n in differing.items() if ":" in t) / max(1, differing.total()),
            "commonest differences": examples,
        }


if __name__ == "__main__":
    parser = arguments(__doc__)
    checks = {"gold": gold, "measures": measures, "indic": indic}
    parser.add_argument("check", choices=checks)
    given = parser.parse_args()
    print_table(list(checks[given.check](given.data)))
