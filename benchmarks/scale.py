"""Time every command over sizes and scripts (width), or on 100 million words (large)."""

import gzip
import lzma
import os

import numpy as np
from common import arguments, corpus_files, load, print_table
from timing import measure

from corsimtools.base.files.writing import write_text
from corsimtools.text.words import LINE_END, as_text

SCRIPTS = {
    "Latin": ("eng", "eng/EN-RG-65.txt"),
    "Devanagari": ("hin", "hin/Hindi-WS.txt"),
    "Japanese": ("jpn", "jpn/score_verb.csv"),
}
# Training is linear in epochs, so one stands for all. Later commands read what earlier ones wrote.
WIDTH = {
    "chunk": "chunk {text} --size {chunk} -o chunks",
    "chunk .gz": "chunk {text}.gz --size {chunk}",
    "featurize": "featurize chunks -o vectors",
    "rho": "rho vectors",
    "homogeneity": "homogeneity vectors",
    "train, 1 epoch": "train {text} --epochs 1 --threads 1 -o a.emb",
    "train ppmi": "train {text} --model ppmi -o b.emb",
    "overlap": "overlap a.emb a.emb",
    "overlap, ppmi": "overlap a.emb b.emb",
    "wordsim": "wordsim a.emb --pairs {gold} --oov subword",
    "sample": "corsim sample {text} --words 10000",
    "vocab": "corsim vocab {text}",
}
LARGE = {
    "pipe, 10M": "chunk large.txt --limit 10000000 | featurize | rho",
    "pipe": "chunk large.txt | featurize | homogeneity",
    "pipe, 100M background": "chunk large.txt | featurize --background large.txt | rho",
    "fastText, 1 epoch": "train large.txt --epochs 1 --threads 1 -o large.emb",
    "SVD": "train large.txt --model svd --min-count {count} --threads 1 -o large.emb",
}


def width(data, work):
    columns = {}
    for script, (lang, gold) in SCRIPTS.items():
        files = corpus_files(data, lang)
        lines = [line for file in files for line in lzma.decompress(file.read_bytes()).splitlines(True)]
        for_each = len(lines) / sum(len(load(file)) for file in files)
        for words in (20_000, 1_000_000, 10_000_000):
            count = int(words * for_each)
            text = b"".join((lines * (count // len(lines) + 1))[:count])
            (work / "text").write_bytes(text)
            (work / "text.gz").write_bytes(gzip.compress(text, 1))
            values = {"text": "text", "chunk": min(20_000, words // 10), "gold": data.absolute() / "gold" / gold}
            columns[f"{script} {words / 1e6:g}M"] = {
                name: measure(line.format(**values), work, 1).cpu for name, line in WIDTH.items()
            }
    return [{"CPU seconds": name} | {column: costs[name] for column, costs in columns.items()} for name in WIDTH]


def growing_text(data):
    """Ten copies of the novels. In each, every rare word may take a new ending, so the vocabulary keeps growing."""
    corpus, rng = load(data / "corpora/eng/novels.txt.xz"), np.random.default_rng(0)
    for copy in range(10):
        changed = rng.random(len(corpus.types)) < 300 / (300 + corpus.counts)
        spelling = {
            word: word + "qzxjkvwfbp"[copy] * new for word, new in zip(corpus.types, changed.tolist(), strict=True)
        }
        spelling[LINE_END] = LINE_END
        for words in corpus.word_blocks():
            yield as_text([spelling[word] for word in words]) + " "


def large(data, work):
    if not (work / "large.txt").exists():
        write_text(work / "large.txt", growing_text(data))
    for name, command in LARGE.items():
        cost = measure(command.format(count=27), work, 1)  # that count leaves about 100,000 words
        yield {"job": name, "CPU seconds": cost.cpu, "peak MB": round(cost.megabytes)}


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("part", choices=["width", "large"])
    given = parser.parse_args()
    os.makedirs(folder := given.work / "scale", exist_ok=True)
    print_table(list({"width": width, "large": large}[given.part](given.data, folder)))
