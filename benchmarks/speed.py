"""Time us and the peers side by side, on a million words of English novels. The peers get their own environment."""

import io
import shlex
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
from common import arguments, load, print_table
from scale import growing_text
from timing import Cost, measure

from corsimtools.base.files.writing import write_text
from corsimtools.embeddings.formats import save_model
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram import trainer as skipgram
from corsimtools.embeddings.skipgram.layout import BATCH
from corsimtools.embeddings.training import train
from corsimtools.text.corpus import read_corpus
from corsimtools.text.reader import normalized_text

PEERS = ["fasttext==0.9.3", "gensim==4.4.0", "hyperhyper==0.3.0", "corpus-similarity==1.1"]
FIRST_RELEASE = "3e54865"  # the commit of 0.1.0
TRAIN = "train normal.txt --threads 1 -o out.emb"
SCORE = "overlap a.{0} b.{0} && wordsim a.{0} b.{0} --pairs gold.tsv"
# Each job's command, and the arguments of peers.py for its peer.
JOBS = {
    "original fastText": (TRAIN, "fasttext normal.txt out.vec"),
    "fastText": (TRAIN, "gensim_fasttext normal.txt out.bin"),
    "SGNS": (f"{TRAIN} --model sgns", "gensim_word2vec normal.txt out.kv"),
    "SVD": (f"{TRAIN} --model svd", "hyperhyper normal.txt"),
    "grid": ("corsim tune grid.txt --model ppmi,svd --pairs gold.tsv --jobs 1", "hyperhyper grid.txt gold.tsv"),
    "pipe": ("chunk a.txt b.txt | featurize | rho", "corpus_similarity a.txt b.txt"),
    "small pipe": (
        "chunk small-a.txt small-b.txt --keep-rest | featurize | rho",
        "corpus_similarity small-a.txt small-b.txt",
    ),
    "evaluate": (SCORE.format("emb"), "gensim_evaluate a.kv b.kv gold.tsv"),
    "evaluate .vec": (SCORE.format("vec"), "gensim_evaluate a.vec b.vec gold.tsv"),
}
# Jobs for today's code and the first release's. Each corpus is read afresh, so the same text twice is no easier.
READ = "python -c 'from corsimtools.text.corpus import read_corpus; read_corpus(\"{}\")'"
SINCE_FIRST_RELEASE = {
    "pipe, 2 x 20,000 words": JOBS["small pipe"][0],
    "pipe, 2 x 1M words": JOBS["pipe"][0],
    "pipe, 2 x 10M words": "chunk large-a.txt large-b.txt | featurize | rho",
    "pipe, 100M words": "chunk largest.txt | featurize | rho",
    "read_corpus, 1M words": READ.format("a.txt"),
    "read_corpus, 10M words": READ.format("large-a.txt"),
}


def write_texts(data, work):
    lines = subprocess.run(
        ["xz", "-dc", data / "corpora/eng/novels.txt.xz"], capture_output=True, text=True
    ).stdout.splitlines(True)
    ends = np.cumsum([len(line.split()) for line in lines])
    for name, start, size in (
        ("a", 0, 1e6),
        ("b", 5e6, 1e6),
        ("small-a", 0, 2e4),
        ("small-b", 5e6, 2e4),
        ("large-a", 0, 1e7),
        ("large-b", 0, 1e7),
        ("grid", 0, 2e5),
    ):
        write_text(work / f"{name}.txt", lines[slice(*np.searchsorted(ends, [start, start + size]))])


def prepare(data, work, peer):
    if (work / "ready").exists():
        return
    write_texts(data, work)
    write_text(work / "normal.txt", normalized_text(work / "a.txt"))
    write_text(work / "grid.txt", read_corpus(work / "grid.txt").text())
    write_text(work / "gold.tsv", (data / "gold/eng/MEN_dataset_natural_form_full").read_text().replace(" ", "\t"))
    corpus, rng = load(data / "corpora/eng/novels.txt.xz"), np.random.default_rng(0)
    words = [corpus.types[number] for number in corpus.commonest()]
    words, base = (words + [f"x{number}x" for number in range(100_000)])[:100_000], rng.normal(size=(100_000, 100))
    for name in "ab":  # the time of a search does not depend on what the vectors mean
        model = Model(
            name, words, (base + 0.5 * rng.normal(size=base.shape)).astype(np.float32), settings={"model": "random"}
        )
        save_model(model, work / f"{name}.emb")
        save_model(model, work / f"{name}.vec")
        measure(f"{peer} gensim_convert {name}.vec {name}.kv", work, 1)
    write_text(work / "ready", "")


def side_by_side(job, work, peer):
    """Ours runs before the peer and after it, since the speed of a shared machine drifts."""
    command, arguments_of_peer = JOBS[job]
    before = [measure(command, work, 1) for _ in range(3)]
    theirs = measure(f"{peer} {arguments_of_peer}", work)
    after = [measure(command, work, 1) for _ in range(3)]
    ours = Cost(*np.median(before + after, axis=0))
    yield {"job": job, "ours": ours, "wall": ours.wall, "peer": theirs, "times": theirs.cpu / ours.cpu}


def since_first_release(data, work, rounds=3):
    """The two versions take turns, so that a busy machine slows both alike."""
    write_texts(data, work)
    write_text(work / "largest.txt", growing_text(data))
    repository, old = Path(__file__).absolute().parents[1], (work / "first-release").absolute()
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "corsimtools"], cwd=repository)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(old, filter="data")
    for job, command in SINCE_FIRST_RELEASE.items():
        versions = [f"export PYTHONPATH={shlex.quote(str(code))}; {command}" for code in (old, repository)]
        costs = [[measure(version, work, 1) for version in versions] for _ in range(rounds)]
        first, today = (Cost(*medians) for medians in np.median(costs, axis=0))
        yield {"job": job, "today": today, "first release": first, "times": first.cpu / today.cpu}


def threads(work, rounds=7):
    """Wall time, for each round: a virtual machine's cores may share a cache in one round and not in the next."""
    for model in ("fasttext", "sgns", "svd"):
        commands = [f"train normal.txt --model {model} --threads {count} -o {count}.emb" for count in (1, 2)]
        one, two = np.array([[measure(command, work, 1).wall for command in commands] for _ in range(rounds)]).T
        ratios = " ".join(f"{ratio:.2f}" for ratio in np.sort(one / two))
        same = (work / "1.emb").read_bytes() == (work / "2.emb").read_bytes()
        yield {"model": model, "one": np.median(one), "two": np.median(two), "times sooner": ratios, "same": same}


def peak(work):
    """The kernel's useful arithmetic, three products over negatives and window, beside BLAS at its best."""
    square, start = np.ones((1500, 1500), np.float32), time.process_time()
    best = 2 * 1500**3 * len([square @ square for _ in range(10)]) / (time.process_time() - start) / 1e9
    corpus, real, calls = read_corpus(work / "normal.txt"), skipgram.train_batches, []

    def timed(*arguments):
        start, sampling, batches = time.thread_time(), arguments[1], arguments[7]
        real(*arguments)
        if batches:
            calls.append((6 * BATCH * batches * (sampling.shared + 2 * sampling.window), time.thread_time() - start))

    for settings in (Settings.of(epochs=2), Settings.of("sgns", epochs=1)):
        calls.clear()
        with mock.patch.object(skipgram, "train_batches", timed):
            train(corpus, settings, threads=1)
        operations, seconds = np.sum(calls, axis=0)
        rate = settings.dim * operations / seconds / 1e9
        yield {"model": settings.model, "GFLOPS": rate, "BLAS": best, "share (%)": 100 * rate / best}


def start_up(work):
    for command in ("python -c 'import numpy'", "chunk --help", "train --help", "corsim tune --help", "corsim --help"):
        yield {"command": command, "seconds": measure(command, work, 9).cpu}


def same_rho(work, peer):
    def run(command):
        return subprocess.run(
            command, shell=True, cwd=work, capture_output=True, text=True, check=True
        ).stdout.splitlines()

    features = run(f"{peer} feature_list")[-1]
    for a, b in (("a", "b"), ("small-a", "small-b")):
        ours = run(f"chunk {a}.txt {b}.txt --keep-rest | featurize --features {features} --sum | rho")[2].split("\t")[2]
        yield {
            "texts": f"{a}, {b}",
            "our rho": ours,
            "corpus_similarity's": run(f"{peer} corpus_similarity {a}.txt {b}.txt")[-1][:8],
        }


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument(
        "--only", action="append", choices=[*JOBS, "threads", "peak", "start-up", "rho", "first-release"]
    )
    parser.add_argument(
        "--peers", type=Path, default=Path("work/peers"), help="their environment, made if it is missing"
    )
    given = parser.parse_args()
    if given.only == ["first-release"]:  # which needs no peer and no model
        print_table(list(since_first_release(given.data, given.work / "speed")))
        sys.exit()
    if not given.peers.exists():
        subprocess.run([sys.executable, "-m", "venv", given.peers], check=True)
        subprocess.run([given.peers / "bin/pip", "install", "--quiet", *PEERS], check=True)
    folder, python = (
        given.work / "speed",
        f"{given.peers.absolute()}/bin/python {Path(__file__).absolute().with_name('peers.py')}",
    )
    prepare(given.data, folder, python)
    for warm in ("fasttext", "svd"):  # compile the kernels
        measure(f"train normal.txt --model {warm} --dim 8 -o out.emb", folder, 1)
    others = {
        "threads": lambda: threads(folder),
        "peak": lambda: peak(folder),
        "start-up": lambda: start_up(folder),
        "rho": lambda: same_rho(folder, python),
        "first-release": lambda: since_first_release(given.data, folder),
    }
    for part in given.only or [*JOBS, *others]:
        print_table(list(others[part]() if part in others else side_by_side(part, folder, python)))
