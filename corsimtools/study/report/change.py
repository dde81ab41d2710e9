"""The page of `corsim change`: the words that changed most, with their contexts and example lines from each side."""

import heapq
import os
import random
from collections import defaultdict
from collections.abc import Iterable

from corsimtools.base.errors import counted
from corsimtools.base.files.sources import STDIN, Source
from corsimtools.base.tables.table import Row, Table, display
from corsimtools.similarity.permutation import FALSE_DISCOVERY_RATE
from corsimtools.similarity.sides import Sides, read_sides
from corsimtools.study.claims.change import Targets, change_between, discoveries
from corsimtools.study.claims.change_uses import SHOWN_WINDOW
from corsimtools.study.report.figures import isolated
from corsimtools.study.report.page import Marked, Section, render
from corsimtools.text.concordance import Use, find_uses, normalized_passages, written_passages
from corsimtools.text.corpus import Corpus, CorpusLike
from corsimtools.text.inputs import named_inputs
from corsimtools.text.locating import Passage
from corsimtools.text.reader import Reading

_SHOWN_WORDS = 50  # get a section each
_EXAMPLES = 4  # for each word and side
_EXAMPLE_WIDTH = 55  # characters on each side of the word
_CAVEAT = (
    "A difference in use need not be a change of meaning: it may be topic, genre, spelling or bad OCR. "
    "The examples are chosen to show each side's typical contexts, so read a random sample with corsim concordance too."
)
_COLUMNS = {
    "change": "0 where both sides use the word in the same contexts, and about 1 where the contexts are unrelated",
    "q": f"of the words with q up to {FALSE_DISCOVERY_RATE}, about one in twenty is there by chance",
    "contexts_a": "words that stand near it on side a more than on side b",
    "contexts_b": "the same for side b",
    "spread_a": "how many of side a's documents, or runs of text, have the word",
    "spread_b": "the same for side b",
}


def change_report(
    a: CorpusLike, b: CorpusLike | None, targets: Targets | None, min_count: int, seed: int, reading: Reading
) -> str:
    sides = read_sides(a, b, reading)
    table = change_between(sides, targets, min_count, seed)
    found = discoveries(table)
    others = [row for row in table if row["q"] is not None and row["q"] > FALSE_DISCOVERY_RATE]
    shown = (found if targets is None else found + others)[:_SHOWN_WORDS]
    corpora = sides.a.corpus, sides.b.corpus
    examples = [
        _examples(passages, {row["word"]: set(row[column].split()) for row in shown}, random.Random(seed))
        for passages, column in zip(_passages(a, b, corpora, reading), ("contexts_a", "contexts_b"), strict=True)
    ]
    sections = [_overview(sides, table, shown), *(_word_section(row, corpora, examples) for row in shown)]
    sections.append(Section("All the words", [], tables={"Discoveries first, by change": table.rows}, columns=_COLUMNS))
    headlines = {"words used differently": f"{len(found):,}", "words tested": f"{table.settings['tested']:,}"}
    lead = [
        f"Side {letter} is {isolated(corpus.name)}, with {counted(len(corpus), 'word')}."
        for letter, corpus in zip("ab", corpora, strict=True)
    ]
    return render("Which words are used differently?", " ".join(lead), sections, table.settings, headlines)


def _overview(sides: Sides, table: Table, shown: list[Row]) -> Section:
    notes = [f"Note that {note}." for note in sides.notes(table.settings["tested"])]
    outcome = _CAVEAT if discoveries(shown) else "No word differs by more than chance would explain."
    summary = [{column: row[column] for column in ("word", "change", "q", "contexts_a", "contexts_b")} for row in shown]
    return Section("Summary", [outcome, *notes], tables={"The words shown below": summary}, columns=_COLUMNS)


def _word_section(row: Row, corpora: tuple[Corpus, Corpus], examples: list[dict[str, list[Row]]]) -> Section:
    verdict = "" if row["q"] <= FALSE_DISCOVERY_RATE else " This may well be chance."
    sentences, tables = [f"Change {display(row['change'])}, q {display(row['q'])}.{verdict}"], {}
    for letter, corpus, own in zip("ab", corpora, examples, strict=True):
        caption = f"{isolated(corpus.name)}: {counted(row[f'count_{letter}'], 'use')}"
        if contexts := row[f"contexts_{letter}"].split():
            caption += f", typically near {', '.join(map(isolated, contexts))}"
        tables[caption] = own[row["word"]]
    return Section(row["word"], sentences, tables=tables)


def _passages(
    a: CorpusLike, b: CorpusLike | None, corpora: tuple[Corpus, Corpus], reading: Reading
) -> list[Iterable[Passage]]:
    """Each side's text: as written, if its source can be read again and its documents told from the other side's."""
    sources = list(named_inputs([a] if b is None else [a, b], Corpus).values())
    ids = [set(corpus.documents.ids) for corpus in corpora]
    are_told_apart = b is not None or ids[0].isdisjoint(ids[1])
    sides: list[Iterable[Passage]] = []
    for source, corpus, own in zip((sources[0], sources[-1]), corpora, ids, strict=True):
        if isinstance(source, Source) and _can_be_read_again(source.path) and are_told_apart:
            sides.append(written_passages(source, reading, own))
        else:
            sides.append(normalized_passages(corpus))
    return sides


def _can_be_read_again(path: str) -> bool:
    return path != STDIN and (os.path.isfile(path) or os.path.isdir(path))


def _examples(passages: Iterable[Passage], typical: dict[str, set[str]], rng: random.Random) -> dict[str, list[Row]]:
    """For each word, the uses that have most of its typical contexts near, in different documents where it can be."""
    if not typical:
        return {}
    best: defaultdict[str, list[tuple[tuple[bool, int, float], Row]]] = defaultdict(list)
    last_document: dict[str, str] = {}
    for use in find_uses(passages, [(word,) for word in typical]):
        (word,) = use.phrase
        near = use.passage.words[max(0, use.place - SHOWN_WINDOW) : use.place + SHOWN_WINDOW + 1]
        shown = len(typical[word].intersection(near))
        is_first = bool(shown) and last_document.get(word) != use.passage.document
        if shown:
            last_document[word] = use.passage.document
        score = (is_first, shown, rng.random())
        if len(best[word]) == _EXAMPLES and score < best[word][-1][0]:
            continue
        example = _example(use)
        if all(example["text"] != kept["text"] for _, kept in best[word]):
            best[word] = heapq.nlargest(_EXAMPLES, [*best[word], (score, example)])
    return {word: [row for _, row in best[word]] for word in typical}


def _example(use: Use) -> Row:
    row = use.row(_EXAMPLE_WIDTH)
    return {"document": row["document"], "line": row["line"], "text": Marked(row["before"], row["match"], row["after"])}
