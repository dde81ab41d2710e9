"""What `change` and `keywords` find when there is nothing to find, when changes are planted, and where people judged.

Needs documents/, corpora/eng/novels.txt.xz and change/ in the data folder. A stopped run goes on where it left off.
"""

import logging
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from common import arguments, kept, print_table

from corsimtools.base.statistics import spearman
from corsimtools.similarity.keywords import keywords
from corsimtools.study.claims.change import MIN_COUNT, change, discoveries
from corsimtools.text.corpus import Corpus, read_corpus
from corsimtools.text.encoded import Documents
from corsimtools.text.spans import Spans

CORPORA = ("eng-sotu", "ces-novels", "ell-law", "tha-government", "zho-law")
NOVELS = "eng-novels"
NOVEL_STRETCH = 200_000  # words; the file marks no novel's end, so stretches longer than most novels are dealt
PLANTED, PLANTED_USES = 60, (100, 170)
FEW_DOCUMENTS = 5
NULL_RUNS = {"halves": 10, "a tenth and the rest": 1, "excerpts and whole": 4, "plain files": 1}


@cache
def corpus_named(data: Path, name: str) -> Corpus:
    if name != NOVELS:
        return read_corpus(data / f"documents/{name}.jsonl.xz", lang=name[:3])
    novels = read_corpus(data / "corpora/eng/novels.txt.xz")
    ends = np.arange(NOVEL_STRETCH, len(novels), NOVEL_STRETCH)
    return replace(novels, documents=Documents([str(end) for end in ends], {}, np.append(ends[:-1], len(novels))))


def dealt(corpus: Corpus, design: str, rng: np.random.Generator) -> list[Corpus]:
    """Two sides that differ only by chance. Each keeps its documents in the corpus's order."""
    order = rng.permutation(len(corpus.documents))
    if corpus.name == "novels":
        order = order[:10]
    cut = max(1, len(order) // 10) if design == "a tenth and the rest" else len(order) // 2
    a, b = (corpus.documents.spans(np.sort(numbers)) for numbers in (order[:cut], order[cut:]))
    if design == "excerpts and whole":
        a = excerpts(a, rng)
    sides = [corpus.select(a, "a"), corpus.select(b, "b")]
    if design == "plain files":
        return [replace(side, documents=Documents([side.name], {}, np.array([len(side)]))) for side in sides]
    return sides


def excerpts(documents: Spans, rng: np.random.Generator) -> Spans:
    """A fifth of each, or less where it overhangs an end, so that headings and endings are as likely as the rest."""
    lengths = np.maximum(1, documents.lengths // 5)
    starts = rng.integers(documents.starts - lengths + 1, documents.ends)
    return Spans(np.maximum(starts, documents.starts), np.minimum(starts + lengths, documents.ends))


def tested(table) -> list[dict]:
    return [row for row in table if row["p"] is not None]


def frequency_rho(table) -> float:
    rows = tested(table)
    return spearman([row["change"] for row in rows], [row["count_a"] + row["count_b"] for row in rows])


def null_run(data: Path, name: str, design: str, seed: int) -> dict:
    a, b = dealt(corpus_named(data, name), design, np.random.default_rng(seed))
    table = change(a, b)
    return {
        "found": len(discoveries(table)),
        "p": [row["p"] for row in tested(table)],
        "p_of_few": [row["p"] for row in tested(table) if min(row["spread_a"], row["spread_b"]) <= FEW_DOCUMENTS],
        "rho": frequency_rho(table),
        "keywords": len(discoveries(keywords(a, b, top=len(a.types) + len(b.types)))),
    }


def planted_run(data: Path, name: str, design: str, seed: int) -> dict:
    """On side b, each of some words takes over all the uses of another of like frequency."""
    rng = np.random.default_rng(seed)
    a, b = dealt(corpus_named(data, name), design, rng)
    counts_a = dict(zip(a.types, a.counts.tolist(), strict=True))
    in_a = np.array([counts_a.get(word, 0) for word in b.types])
    total = in_a + b.counts
    is_fit = (total >= PLANTED_USES[0]) & (total <= PLANTED_USES[1]) & (np.minimum(in_a, b.counts) >= MIN_COUNT)
    takers, givers = rng.choice(np.flatnonzero(is_fit), (2, PLANTED), replace=False)
    renamed = np.arange(len(b.types), dtype=np.int32)
    renamed[givers] = takers
    found = {row["word"] for row in discoveries(change(a, replace(b, ids=renamed[b.ids])))}
    planted = {b.types[number] for number in takers}
    return {"found": len(found & planted), "others": len(found - planted)}


def real_run(data: Path, name: str, design: str, seed: int) -> dict:
    """The first half of the documents against the second."""
    corpus = corpus_named(data, name)
    a, b = (corpus.select(corpus.documents.spans(half)) for half in np.array_split(range(len(corpus.documents)), 2))
    start = time.process_time()
    table = change(a, b, seed=seed)
    sizes = {"words": len(corpus), "tested": len(tested(table)), "found": len(discoveries(table))}
    return sizes | {"rho with frequency": frequency_rho(table), "CPU seconds": time.process_time() - start}


def gold_run(data: Path, name: str, design: str, seed: int) -> dict:
    folder = data / "change" / name
    pairs = (line.split("\t") for line in (folder / "graded.tsv").read_text("utf-8").splitlines())
    gold = {word.lower(): float(score) for word, score in pairs if score[0].isdigit()}
    table = change(folder / "early.txt.xz", folder / "late.txt.xz", list(gold), seed=seed, word_chars="_")
    return {"rho": spearman([row["change"] for row in table], [gold[row["word"]] for row in table])}


def null_summary(runs: list[dict]) -> dict:
    p, of_few = (np.concatenate([run[key] for run in runs]) for key in ("p", "p_of_few"))
    return {
        "runs": len(runs),
        "with a discovery": sum(run["found"] > 0 for run in runs),
        **{f"% p <= {level}": 100 * np.mean(p <= level) for level in (0.01, 0.05, 0.5)},
        "% p <= 0.05, in few documents": 100 * np.mean(of_few <= 0.05) if len(of_few) else "",
        "largest rho with frequency": max(abs(run["rho"]) for run in runs),
        "with a keyword": sum(run["keywords"] > 0 for run in runs),
    }


def planted_summary(runs: list[dict]) -> dict:
    found, others = (np.mean([run[key] for run in runs]) for key in ("found", "others"))
    return {"runs": len(runs), "% found": 100 * found / PLANTED, "other words a run": others}


def gold_summary(runs: list[dict]) -> dict:
    return {f"seed {seed}": run["rho"] for seed, run in enumerate(runs)}


def kept_run(job: tuple) -> dict:
    options, run, name, design, seed = job
    logging.disable()
    path = options.work / "change" / f"{run.__name__}-{name}-{design}-{seed}.json"
    return kept(path, lambda: run(options.data, name, design, seed))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    planted = [(name, "halves", 5 if name == "eng-sotu" else 2) for name in CORPORA]
    planted += [("eng-sotu", "plain files", 2)]
    planted += [(name, "excerpts and whole", 1) for name in ("eng-sotu", "ell-law", "zho-law")]
    nulls = [(name, design, runs) for design, runs in NULL_RUNS.items() for name in CORPORA]
    experiments = [
        (gold_run, gold_summary, [("eng", "periods", 5), ("deu", "periods", 5)]),
        (planted_run, planted_summary, planted),
        (real_run, lambda runs: runs[0], [(name, "in order", 1) for name in CORPORA]),
        (null_run, null_summary, [*nulls, (NOVELS, "plain files", 4)]),
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        for run, summary, cases in experiments:
            started = {
                (name, design): pool.map(kept_run, [(options, run, name, design, seed) for seed in range(runs)])
                for name, design, runs in cases
            }
            rows = [{"corpus": name, "sides": design} | summary(list(runs)) for (name, design), runs in started.items()]
            print_table(rows)


if __name__ == "__main__":
    main()
