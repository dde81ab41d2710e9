"""The first paper's experiments, with learnt beside overlap, in every language that has three registers.

A language's samples are the largest that its third largest register has room for twice. Its registers are those with
that room. Features and target words come from its background, or from the registers if it has none.
"""

from functools import partial
from itertools import combinations, pairwise

import numpy as np
from common import arguments, corpus_files, kept, load, print_table

import corsimtools as ct
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.learnt import Agreement
from corsimtools.evaluation.overlap import neighbourhoods
from corsimtools.similarity.chunks import workable_size

# Dunn, Li and Sastre 2022: Table 2's accuracy, Table 4 at 10M words, and Table 7.
PAPER = {
    "ara": (99, 0.727, 0.567),
    "deu": (98, 0.977, 0.897),
    "fra": (100, 0.947, 0.979),
    "ita": (94, 0.986, 0.999),
    "jpn": (88, 0.994, 0.999),
    "kor": (99, 0.541, 1.000),
    "por": (98, 0.788, 0.910),
    "rus": (100, 0.836, 0.786),
    "spa": (99, 0.838, 0.999),
}
CHUNK, TARGETS = 10_000, 1000
# Each experiment's rows, and the columns that it correlates.
QUESTIONS = [
    ("pairs", "rho", "overlap"),
    ("pairs", "rho", "control"),
    ("pairs", "rho", "learnt"),
    ("registers", "z", "growth of overlap"),
    ("registers", "z", "growth of learnt"),
    ("registers", "z", "overlap"),
    ("registers", "z", "control"),
    ("registers", "z", "learnt"),
]


def registers(data, lang):
    return [path for path in corpus_files(data, lang) if not path.name.startswith("background")]


def neighbours(sample, targets):
    """The neighbourhoods of a sample's model, and of its control."""
    return [neighbourhoods(ct.train(text, threads=1), targets) for text in (sample, ct.scrambled(sample))]


def compared(first, second):
    found = Agreement(*zip(first, second, strict=True))
    figures = {"overlap": found.reliability, "control": found.control, "learnt": found.learnt}
    return {name: values[found.scored].mean() for name, values in figures.items()}


def shared_background_words(background, samples):
    known = set.intersection(*(set(Vocabulary.of(sample, 5).words) for sample in samples))
    return [word for word in ct.vocab(background, kind="w1", top=5 * TARGETS).features if word in known][:TARGETS]


def rho_of(corpora, features):
    return ct.rho(ct.featurize(ct.chunk(corpora, size=CHUNK), features)).nested()


def experiments(data, lang, work):
    samplers = [ct.Sampler(load(path)) for path in registers(data, lang)]
    size = workable_size(sorted(sampler.largest(2) for sampler in samplers)[-3], 1)
    samplers = [sampler for sampler in samplers if sampler.fits([size, size])]
    corpora = [sampler.corpus for sampler in samplers]
    background = [load(path) for path in data.glob(f"corpora/{lang}/background.*")] or corpora
    features, samples = ct.vocab(background), {}
    for sampler in samplers:  # a quarter, a half and all of one sample; and then the other sample
        first, second = sampler.disjoint([size, size])
        samples[first.name] = [*ct.Sampler(first).nested([size // 4, size // 2]), first, second]
    targets = shared_background_words(background, [sample for own in samples.values() for sample in own[2:]])
    found = {
        name: [
            kept(work / f"{lang}-{name}-{at}.json", partial(neighbours, each, targets)) for at, each in enumerate(own)
        ]
        for name, own in samples.items()
    }
    vectors = list(ct.featurize(ct.chunk(corpora, size=CHUNK), features))
    rho, homogeneity = ct.rho(vectors).nested(), ct.homogeneity(vectors).nested()
    by_size = [rho_of([own[at] for own in samples.values()], features) for at in range(3)]
    pairs = [
        {"lang": lang, "rho": rho[a][b]["rho"], **compared(found[a][2], found[b][2])}
        | {"range of rho": np.ptp([each[a][b]["rho"] for each in by_size])}
        for a, b in combinations(samples, 2)
    ]
    rows = []
    for name, own in found.items():
        early, late, disjoint = (compared(*pair) for pair in pairwise(own))
        growth = {f"growth of {column}": late[column] - early[column] for column in ("overlap", "learnt")}
        rows.append({"lang": lang, "z": homogeneity[name]["z"], **disjoint, **growth})
    (identified,) = ct.registers(corpora, background=ct.read_corpus(background), types=features.type, size=CHUNK).rows
    return {"lang": lang, "words": size, "targets": len(targets), **identified, "pairs": pairs, "registers": rows}


def kept_experiments(data, lang, work):
    return kept(work / f"{lang}.json", partial(experiments, data, lang, work))


def language_row(result):
    def pearson(rows, x, y):
        return f"{ct.correlate(result[rows], x, y).rows[0]['pearson']:.2f}"

    paper = [f" ({value:.{digits}f})" for value, digits in zip(PAPER.get(result["lang"], ()), (0, 2, 2), strict=False)]
    accuracy, with_overlap, with_reliability = paper or [""] * 3
    return {
        "language": result["lang"],
        "registers": len(result["registers"]),
        "words": f"{result['words']:,}",
        "accuracy": f"{result['accuracy']:.0f}{accuracy}",
        "rho, overlap": pearson("pairs", "rho", "overlap") + with_overlap,
        "rho, learnt": pearson("pairs", "rho", "learnt"),
        "homogeneity, reliability": pearson("registers", "z", "overlap") + with_reliability,
        "homogeneity, learnt": pearson("registers", "z", "learnt"),
        **{name: f"{np.mean([row[name] for row in result['registers']]):.1f}" for name in ("overlap", "learnt")},
    }


if __name__ == "__main__":
    given = arguments(__doc__).parse_args()
    languages = [
        path.name for path in sorted(given.data.glob("corpora/???")) if len(registers(given.data, path.name)) > 2
    ]
    results = ct.Executor().map(kept_experiments, [(given.data, lang, given.work / "replicate") for lang in languages])
    print_table(list(map(language_row, results)))
    pooled = {kind: [row for result in results for row in result[kind]] for kind in ("pairs", "registers")}
    print_table(
        [{"x": x, "y": y} | ct.correlate(pooled[kind], x, y, within="lang").rows[0] for kind, x, y in QUESTIONS]
    )
    ranges = [row["range of rho"] for row in pooled["pairs"]]
    print(f"Over three sizes rho ranges by {np.mean(ranges):.3f} on average, and by at most {max(ranges):.3f}.")
