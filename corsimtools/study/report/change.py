"""The page of `corsim change`: the words that changed most, with their contexts and example lines from each side."""

import random

from corsimtools.base.errors import counted
from corsimtools.base.tables.table import Row, Table, display
from corsimtools.similarity.permutation import FALSE_DISCOVERY_RATE
from corsimtools.similarity.sides import Sides, read_sides
from corsimtools.study.claims.change import Targets, change_between, discoveries
from corsimtools.study.report.change_examples import best_examples, passages_of
from corsimtools.study.report.page import Section, render
from corsimtools.study.report.tables import only
from corsimtools.study.report.wording import isolated
from corsimtools.text.corpus import Corpus, CorpusLike
from corsimtools.text.reader import Reading

_SHOWN_WORDS = 50  # get a section each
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
    examples = []
    for letter, passages in zip("ab", passages_of(a, b, corpora, reading), strict=True):
        typical = {row["word"]: set(row[f"contexts_{letter}"].split()) for row in shown}
        examples.append(best_examples(passages, typical, random.Random(seed)))
    sections = [_overview(sides, table, shown), *(_word_section(row, corpora, examples) for row in shown)]
    sections.append(Section("All the words", [], tables={"Discoveries first, by change": table.rows}, columns=_COLUMNS))
    headlines = {"words used differently": f"{len(found):,}", "words tested": f"{table.settings['tested']:,}"}
    lead = [
        f"Side {letter} is {isolated(corpus.name)}, with {counted(len(corpus), 'word')}."
        for letter, corpus in zip("ab", corpora, strict=True)
    ]
    return render("Which words are used differently?", [" ".join(lead)], sections, table.settings, headlines)


def _overview(sides: Sides, table: Table, shown: list[Row]) -> Section:
    notes = [f"Note that {note}." for note in sides.notes(table.settings["tested"])]
    outcome = _CAVEAT if discoveries(shown) else "No word differs by more than chance would explain."
    summary = only(shown, "word", "change", "q", "contexts_a", "contexts_b")
    return Section("Summary", [outcome, *notes], tables={"The words shown below": summary}, columns=_COLUMNS)


def _word_section(row: Row, corpora: tuple[Corpus, Corpus], examples: list[dict[str, list[Row]]]) -> Section:
    verdict = "" if row["q"] <= FALSE_DISCOVERY_RATE else " This may well be chance."
    sentences = [f"Change {display(row['change'])}, q {display(row['q'])}.{verdict}"]
    tables = {}
    for letter, corpus, own in zip("ab", corpora, examples, strict=True):
        caption = f"{isolated(corpus.name)}: {counted(row[f'count_{letter}'], 'use')}"
        if contexts := row[f"contexts_{letter}"].split():
            caption += f", typically near {', '.join(map(isolated, contexts))}"
        tables[caption] = own[row["word"]]
    return Section(row["word"], sentences, tables=tables)
