"""Time every command by size and script, from the shell and from Python (width), or on 100 million words (large)."""

import shlex
import subprocess
import sys
from itertools import cycle, islice

import numpy as np
from common import all_files, arguments, kept, language_of, load, print_table
from timing import measure

from corsimtools.base.files.writing import write_text
from corsimtools.text.corpus import read_corpus
from corsimtools.text.reader import selected_documents
from corsimtools.text.words import LINE_END, as_text

# Spanish, Hindi and Thai. No speed was tuned on their text.
GOLD = {"spa": "spa/SPA.csv", "hin": "hin/Hindi-WS.txt", "tha": "tha/th-simlex-999.csv"}
SMALL = 40_000  # words
# Each job's command, and the same in Python. Later ones read what earlier ones wrote. `a` and `b` are halves of `text`.
READING = {
    "inspect": ("corsim inspect text", "ct.inspect('text')"),
    "normalize": ("corsim normalize text", "ct.normalize('text')"),
    "concordance": ("corsim concordance text {word} --sample 20", "ct.concordance('text', '{word}', sample=20)"),
    "sample": ("corsim sample text --words 10000", "ct.sample('text', 10_000)"),
    "vocab": ("corsim vocab text", "ct.vocab('text')"),
    "chunk": ("chunk a b --size {chunk} -o chunks", "chunks = list(ct.chunk(['a', 'b'], size={chunk}))"),
    "featurize": ("featurize chunks -o vectors", "vectors = list(ct.featurize(chunks))"),
    "rho": ("rho vectors", "ct.rho(vectors)"),
    "homogeneity": ("homogeneity vectors", "ct.homogeneity(vectors)"),
    "registers": ("corsim registers a b --size {chunk}", "ct.registers(['a', 'b'], size={chunk})"),
    "keywords": ("corsim keywords a b", "ct.keywords('a', 'b')"),
}
ONE_MODEL = {
    "train": ("train text --threads 1 -o a.emb", "ct.train('text', threads=1)"),
    **{
        f"train --model {name}": (
            f"train text --model {name} --threads 1 -o {name}.emb",
            f"ct.train('text', '{name}', threads=1)",
        )
        for name in ("blend", "sgns", "svd", "ppmi")
    },
    "overlap": ("overlap a.emb blend.emb --per-word -o words.tsv", "ct.overlap(['a.emb', 'blend.emb'], per_word=True)"),
    "overlap, with PPMI": ("overlap a.emb ppmi.emb", "ct.overlap(['a.emb', 'ppmi.emb'])"),
    "wordsim": ("wordsim a.emb --pairs {gold} --oov subword", "ct.wordsim('a.emb', '{gold}', oov='subword')"),
    "correlate": ("correlate words.tsv --x count_a --y overlap", "ct.correlate('words.tsv', 'count_a', 'overlap')"),
    "convert": ("corsim convert a.emb -o a.vec", "ct.convert('a.emb', 'a.vec')"),
    "change": ("corsim change a b", "ct.change('a', 'b')"),
}
MANY_MODELS = {
    "train --resamples 8": ("train text --resamples 8 -o r.emb", "ct.train('text', resamples=8)"),
    "neighbors": ("corsim neighbors r.emb {word}", "ct.neighbors('r.emb', '{word}')"),
    "associate": (
        "corsim associate r.emb {word} --toward {toward} --against {against}",
        "ct.associate('r.emb', '{word}', '{toward}', '{against}')",
    ),
    "reliability": ("corsim reliability text", "ct.reliability('text')"),
    "predict": ("corsim predict text", "ct.predict('text')"),
    "audit": ("corsim audit text", "ct.audit('text')"),
    "tune": ("rm -rf cache; corsim tune text --cache cache", "ct.tune('text', cache=mkdtemp(dir='.'))"),
}
WIDTH = {"reading": (READING, 10_000_000), "one model": (ONE_MODEL, 1_000_000), "many models": (MANY_MODELS, 200_000)}

# Runs the statements in one process, as a notebook does, and prints the CPU time of each with that of its workers.
IN_PYTHON = """
import os, sys
from tempfile import mkdtemp
import corsimtools as ct
for statement in sys.argv[1:]:
    before = sum(os.times()[:4])
    exec(statement)
    print(sum(os.times()[:4]) - before)
"""
LARGE = {
    "pipe": "chunk large.txt | featurize | homogeneity",
    "pipe, 100M background": "chunk large.txt | featurize --background large.txt | rho",
    "fastText, 1 epoch": "train large.txt --epochs 1 --threads 1 -o large.emb",
    "SVD": "train large.txt --model svd --min-count 27 --threads 1 -o large.emb",  # which leaves about 100,000 words
}


def write_inputs(data, lang, words, work):
    """So many words of the language's text as it is written, from the start again where it runs out."""
    files = [file for file in all_files(data) if language_of(file) == lang]
    texts = ("".join(document.text) + "\n" for file in files for document in selected_documents(file))
    lines = [line for text in texts for line in text.splitlines(True) if line.strip()]
    characters = words * sum(map(len, lines)) / sum(len(load(file)) for file in files)
    lengths = np.cumsum(list(map(len, lines)))
    count = int(characters // lengths[-1] * len(lines) + np.searchsorted(lengths, characters % lengths[-1]))
    chosen = list(islice(cycle(lines), count))
    for name, part in (("text", chosen), ("a", chosen[: count // 2]), ("b", chosen[count // 2 :])):
        write_text(work / name, part)
    corpus = read_corpus(work / "text")
    word, toward, against = (corpus.types[number] for number in corpus.commonest()[50:53])
    gold = data.absolute() / "gold" / GOLD[lang]
    return {"word": word, "toward": toward, "against": against, "gold": gold, "chunk": min(20_000, words // 40)}


def time_jobs(jobs, values, work):
    """CPU seconds from the shell, and from Python."""
    quoted = {name: shlex.quote(str(value)) for name, value in values.items()}
    shell = [measure(command.format(**quoted), work, 1).cpu for command, _ in jobs.values()]
    statements = [statement.format(**values) for _, statement in jobs.values()]
    done = subprocess.run([sys.executable, "-c", IN_PYTHON, *statements], cwd=work, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr[-2000:])
    return {"shell": shell, "Python": list(map(float, done.stdout.split()))}


def width(data, work, group):
    jobs, large_size = WIDTH[group]

    def costs(lang, words):
        path = work / f"{group}-{lang}-{words}.json"
        return kept(path, lambda: time_jobs(jobs, write_inputs(data, lang, words, work), work))

    measured = {words: [costs(lang, words) for lang in GOLD] for words in (SMALL, large_size)}
    for at, job in enumerate(jobs):
        yield {"CPU seconds": job} | {
            f"{interface}, {words:,} words": ", ".join(rounded(each[interface][at]) for each in by_language)
            for interface in ("shell", "Python")
            for words, by_language in measured.items()
        }


def rounded(seconds):
    return f"{seconds:.2g}" if seconds < 10 else f"{seconds:.0f}"


def growing_text(data):
    """Ten copies of the novels. In each, every rare word may take a new ending, so the vocabulary keeps growing."""
    corpus, rng = load(data / "corpora/eng/novels.txt.xz"), np.random.default_rng(0)
    for ending in "qzxjkvwfbp":
        changed = rng.random(len(corpus.types)) < 300 / (300 + corpus.counts)
        spelling = {word: word + ending if new else word for word, new in zip(corpus.types, changed, strict=True)}
        spelling[LINE_END] = LINE_END
        for words in corpus.word_blocks():
            yield as_text([spelling[word] for word in words]) + " "


def large(data, work):
    if not (work / "large.txt").exists():
        write_text(work / "large.txt", growing_text(data))
    for name, command in LARGE.items():
        cost = measure(command, work, 1)
        yield {"job": name, "CPU seconds": cost.cpu, "peak MB": round(cost.megabytes)}


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("part", choices=["width", "large"])
    parser.add_argument("--only", action="append", choices=list(WIDTH), help="a group of the commands")
    given = parser.parse_args()
    folder = given.work / "scale"
    folder.mkdir(parents=True, exist_ok=True)
    if given.part == "large":
        print_table(list(large(given.data, folder)))
    else:
        for group in given.only or WIDTH:
            print_table(list(width(given.data, folder, group)))
