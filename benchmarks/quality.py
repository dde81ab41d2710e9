"""Hold our trainers to fastText, gensim and ARPACK: do they learn the same, and are they as noisy?

fasttext  against the neighbours in reference/, and against real fastText on 200,000 words of Korean reviews
sgns      against gensim's Word2Vec, at 1, 5 and 15 negatives
svd       against ARPACK
stable    that nothing diverges in the second paper's grid, on hard text
"""

import lzma
import time
from itertools import combinations, product
from statistics import mean

import numpy as np
from common import arguments, kept, load, print_table
from scipy.sparse.linalg import svds

from corsimtools.embeddings.counting.cooccurrence import count_pairs, ppmi
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.trainer import train_each
from corsimtools.embeddings.training import train
from corsimtools.embeddings.vocabulary import Vocabulary
from corsimtools.evaluation.gold import read_gold
from corsimtools.evaluation.overlap import agreement, neighbourhoods, overlap
from corsimtools.evaluation.wordsim import wordsim
from corsimtools.study.tune.grid import configurations
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import Reading
from corsimtools.text.sampling import Sampler

SEEDS = (0, 1, 2)
GOLD = ("combined.tab", "SimLex-999.txt", "MEN_dataset_natural_form_full")


def reference_samples(data, lang):
    return [read_corpus(data / f"reference/{lang}-{s}.txt.xz", Reading(Normalization(normalize=False))) for s in "ab"]


def common_targets(a, b):
    in_b = set(Vocabulary.of(b, 5).words)
    return [word for word in Vocabulary.of(a, 5).words if word in in_b][:1000]


def observe(corpus, settings, targets, golds=()):
    """A model's neighbours, its mean word similarity, and the CPU seconds that it took."""
    start = time.process_time()
    model = train(corpus, settings, threads=1)
    seconds = time.process_time() - start
    similarity = mean(row["spearman"] for row in wordsim([model], golds).rows) if golds else None
    return {"near": neighbourhoods(model, targets), "wordsim": similarity, "seconds": seconds}


def mean_overlap(pairs):
    return mean(float(np.nanmean(agreement(a["near"], b["near"]))) for a, b in pairs)


def fasttext_reference(data, work, lang):
    """The samples, the targets, and real fastText's models a1, a2 and b1."""
    if lang == "kor":
        a, b = Sampler(load(data / "corpora/kor/reviews.txt.xz")).disjoint([200_000] * 2)
        targets = common_targets(a, b)
        runs = [
            (a, Settings.of(engine="fasttext")),
            (a, Settings.of(engine="fasttext", seed=1)),
            (b, Settings.of(engine="fasttext")),
        ]
        return a, b, targets, kept(work / "fasttext-kor.json", lambda: [observe(*run, targets) for run in runs])
    near = {}
    with lzma.open(data / f"reference/{lang}-neighbours.tsv.xz", "rt") as lines:
        for model, target, words in (line.rstrip("\n").split("\t") for line in lines):
            near.setdefault(model, {})[target] = words.split(" ")
    targets = list(near["a1"])
    return (
        *reference_samples(data, lang),
        targets,
        [{"near": [near[m][t] for t in targets]} for m in ("a1", "a2", "b1")],
    )


def check_fasttext(data, work):
    for lang in ("eng", "hin", "kor"):
        a, b, targets, (a1, a2, b1) = fasttext_reference(data, work, lang)
        golds = [read_gold(data / "gold/eng" / name) for name in GOLD] if lang == "eng" else []
        ours_a = [observe(a, Settings.of(seed=seed), targets, golds) for seed in SEEDS]
        ours_b = [observe(b, Settings.of(seed=seed), targets) for seed in SEEDS]
        own, reliability = mean_overlap([(a1, a2)]), mean_overlap([(a1, b1)])
        row = {"sample": lang, "agreement": mean_overlap(product(ours_a, (a1, a2))) / own}
        row |= {"seeds": mean_overlap(combinations(ours_a, 2)), "fastText's": own}
        row |= {"reliability": mean_overlap(zip(ours_a, ours_b, strict=True)), "fastText's reliability": reliability}
        row["word similarity"] = mean(run["wordsim"] for run in ours_a) if golds else ""
        row["times less CPU"] = a1["seconds"] / ours_a[-1]["seconds"] if "seconds" in a1 else ""
        close = abs(row["seeds"] - own) <= 3 and abs(row["reliability"] - reliability) <= 1.5
        yield row | {"passes": close and row["agreement"] >= 0.94 and (not golds or row["word similarity"] >= 0.395)}


def check_sgns(data, work):
    samples = reference_samples(data, "eng")
    targets, golds = common_targets(*samples), [read_gold(data / "gold/eng" / name) for name in GOLD]
    for neg in (1, 5, 15):

        def scores(engine, neg=neg):
            runs = [
                [observe(s, Settings.of("sgns", engine, seed=seed, neg=neg), targets, golds) for s in samples]
                for seed in SEEDS
            ]
            return mean(run["wordsim"] for pair in runs for run in pair), mean_overlap(runs)

        ours, theirs = scores("native"), kept(work / f"gensim-sgns-{neg}.json", lambda scores=scores: scores("gensim"))
        row = {
            "negatives": neg,
            "word similarity": ours[0],
            "gensim's": theirs[0],
            "overlap": ours[1],
            "gensim's overlap": theirs[1],
        }
        yield row | {"passes": abs(ours[0] - theirs[0]) <= 0.02 and abs(ours[1] - theirs[1]) <= 2}


def check_svd(data, work):
    corpus = Sampler(load(data / "corpora/eng/novels.txt.xz")).nested([1_000_000])[0]
    for options in ({"eig": 0}, {"eig": 1, "cds": 1}, {"eig": 0, "neg": 15}):
        settings = Settings.of("svd", **options)
        vocabulary = Vocabulary.of(corpus, settings.min_count)
        left, singular, _ = svds(
            ppmi(count_pairs(corpus, vocabulary, settings), settings.cds, settings.neg), settings.dim, rng=0
        )
        arpack = Model("arpack", vocabulary.words, (left * singular**settings.eig).astype(np.float32))
        same = overlap([train(corpus, settings), arpack]).rows[0]["overlap"]
        yield {"settings": settings.to_flags(), "ARPACK's neighbours (%)": f"{same:.2f}", "passes": same >= 99.5}


def check_stable(data, work):
    names = ("hin/news", "jpn/chat", "mar/tweets", "ara/periodical", "deu/law")
    corpora = [Sampler(load(data / f"corpora/{name}.txt.xz")).nested([60_000])[0] for name in names]
    texts = "".join(corpora[0].text()), "buy this now at half price\n" * 100_000
    corpora.append(Corpus.from_texts(texts, "one repeated line"))
    for name, corpus in zip([*names, corpora[-1].name], corpora, strict=True):
        grid = [*configurations({"model": ["sgns"], "add-context": [False]}), Settings.of()]
        longest = max(float(np.linalg.norm(model.vectors, axis=1).max()) for model in train_each(corpus, grid, 1))
        yield {"text": name, "longest vector": longest, "passes": longest < 30}


CHECKS = {"fasttext": check_fasttext, "sgns": check_sgns, "svd": check_svd, "stable": check_stable}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=CHECKS, action="append")
    given = parser.parse_args()
    passed = True
    for check in given.only or CHECKS:
        print_table(rows := list(CHECKS[check](given.data, given.work)))
        passed = passed and all(row["passes"] for row in rows)
    raise SystemExit(not passed)
