"""The words that two corpora use differently."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.sources import PathLike
from corsimtools.base.machine import require_memory
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.evaluation.neighbors import listed
from corsimtools.evaluation.targets import read_targets
from corsimtools.similarity.permutation import FALSE_DISCOVERY_RATE
from corsimtools.similarity.sides import Sides, read_sides
from corsimtools.study.claims.change_comparison import compare_words
from corsimtools.study.claims.change_passages import passage_words
from corsimtools.study.claims.change_space import DIMENSIONS
from corsimtools.study.claims.change_statistic import FEWEST_UNITS
from corsimtools.study.claims.change_uses import MOST_UNITS
from corsimtools.text.corpus import CorpusLike
from corsimtools.text.normalization import NUMBER
from corsimtools.text.reader import DEFAULT_READING, Reading
from corsimtools.text.spelling.tokenizer import Tokenizer

MIN_COUNT = 20  # on each side; a change in a rarer word is seldom found, and each word tested costs the others power
Targets = PathLike | Iterable[str]


def change(
    a: CorpusLike,
    b: CorpusLike | None = None,
    targets: Targets | None = None,
    min_count: int = MIN_COUNT,
    seed: int = 0,
    reading: Reading = DEFAULT_READING,
    **options: Any,
) -> Table:
    """Words ranked by how differently two corpora use them, with the discoveries first. Or give one, and `split`.

    `targets` is a list of words or a file of them. Without it, the words are those with `min_count` uses on each side.
    The options are those of reading.
    """
    return change_between(read_sides(a, b, reading.with_options(**options)), targets, min_count, seed)


def change_between(sides: Sides, targets: Targets | None, min_count: int, seed: int) -> Table:
    words = _frequent_words(sides, min_count) if targets is None else _target_words(sides, targets)
    numbers = {word: number for number, word in enumerate(sides.words)}
    rows = [_empty_row(sides, word, numbers.get(word)) for word in words]
    _check_memory(rows)
    on_both_sides = {numbers[row["word"]]: row for row in rows if row["count_a"] and row["count_b"]}
    with threadpool_limits(1):  # the last digits of a product depend on the number of threads
        for number, columns in compare_words(sides, list(on_both_sides), seed).items():
            on_both_sides[number].update(columns)
    tested = [row for row in rows if row["change"] is not None]
    untested = [row for row in rows if row["change"] is None]
    _remark_on(sides, tested, untested)
    settings: Row = {"min_count": min_count if targets is None else None, "tested": len(tested), "seed": seed}
    settings["revisions"] = revisions("reading", "spelling", "sampling", "change")
    ranked = sorted(tested, key=lambda row: (row["q"] > FALSE_DISCOVERY_RATE, -row["change"]))
    return Table("change", ("word",), ranked + untested, sides.settings() | settings)


def discoveries(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["q"] is not None and row["q"] <= FALSE_DISCOVERY_RATE]


def _frequent_words(sides: Sides, min_count: int) -> list[str]:
    fewer = np.minimum(sides.a.counts, sides.b.counts)
    words = [sides.words[number] for number in np.flatnonzero(fewer >= min_count) if sides.words[number] != NUMBER]
    if not words:
        raise CorsimError(
            f"no word occurs {min_count} times in both {sides.a.corpus.name} and {sides.b.corpus.name}; "
            "lower --min-count, or add text"
        )
    return words


def _target_words(sides: Sides, targets: Targets) -> list[str]:
    """The targets as the corpora spell them. One that is no single word stays as it is, and will have no uses."""
    normalization = sides.a.corpus.normalization
    entries = read_targets(targets, normalization) if isinstance(targets, str | os.PathLike) else list(targets)
    if not entries:
        raise CorsimError("the list of targets is empty; name some words, or leave it out")
    spelt = dict(zip(entries, Tokenizer(normalization).entries(entries), strict=True))
    if several := [entry for entry, words in spelt.items() if len(words) > 1]:
        remark(f"read as several words, and so not found: {listed(several)}; --word-chars keeps a sign inside words")
    return list(dict.fromkeys(words[0] if len(words) == 1 else entry for entry, words in spelt.items()))


def _check_memory(rows: list[Row]) -> None:
    units = sum(min(row[spread], MOST_UNITS) for row in rows for spread in ("spread_a", "spread_b"))
    needed = units * DIMENSIONS * np.float32().itemsize
    require_memory(needed, "comparing so many words", "raise --min-count, or give fewer --targets")


def _remark_on(sides: Sides, tested: list[Row], untested: list[Row]) -> None:
    for note in sides.notes(len(tested)):
        remark(note)
    if words := passage_words(sides):
        passages = f"passages of {counted(words, 'word')}"
        remark(f"one side's documents or runs are much longer, so each word is tested again in {passages}")
    if untested:
        names = listed([row["word"] for row in untested])
        remark(f"not tested, being in fewer than {FEWEST_UNITS} units of a side: {names}")
    found = len(discoveries(tested))
    remark(f"used differently at q <= {FALSE_DISCOVERY_RATE}: {found:,} of {counted(len(tested), 'word')} tested")


def _empty_row(sides: Sides, word: str, number: int | None) -> Row:
    def own(values: np.ndarray) -> int:
        return 0 if number is None else int(values[number])

    row = {"word": word, "count_a": own(sides.a.counts), "count_b": own(sides.b.counts)}
    row |= {"change": None, "p": None, "q": None, "spread_a": own(sides.a.spread), "spread_b": own(sides.b.spread)}
    return row | {"contexts_a": "", "contexts_b": ""}
