"""A study's inputs, read once and saved in forms that every command takes without options."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from corsimtools.base.errors import CorsimError, counted
from corsimtools.base.files.sources import PathLike, Source
from corsimtools.base.files.writing import write_text
from corsimtools.embeddings.formats import load_model, save_model
from corsimtools.evaluation.gold import Gold, all_entries
from corsimtools.study.pipeline.names import safe_name
from corsimtools.text.corpus import Corpus, read_corpora
from corsimtools.text.encoded import Documents
from corsimtools.text.normalization import Normalization
from corsimtools.text.reader import Reading
from corsimtools.text.units import are_enough
from corsimtools.text.words import LINE_END, as_text

_PART = ":"  # between the name of a corpus and that of a part, in a file's name; no id of params.yaml has one


def save_corpora(path: str, reading: Reading, folder: PathLike) -> None:
    """Save a corpus under the folder's name, or each part that `split` makes of it."""
    name, taken = Path(folder).name, set()
    for corpus in read_corpora(Source(name, path), reading):
        part = safe_name(corpus.name.partition("/")[2])
        while part.casefold() in taken:  # some file systems ignore case
            part += "+"
        taken.add(part.casefold())
        file_name = f"{name}{_PART}{part}" if part else name
        save_corpus(_by_group(corpus) if corpus.group_by else corpus, folder, file_name)


def save_corpus(corpus: Corpus, folder: PathLike, name: str) -> None:
    """Normalised text, as JSON Lines with a record for each document; or as plain text, if it has but one."""
    if len(corpus.documents) == 1:
        write_text(Path(folder, f"{name}.txt"), corpus.text())
    else:
        write_text(Path(folder, f"{name}.jsonl"), _records(corpus))


def save_needed_vectors(path: str, normalization: Normalization, golds: Sequence[Gold], output: str | None) -> None:
    """Pretrained vectors, cut down to the words of the gold files."""
    save_model(replace(load_model(path, normalization, all_entries(golds)), subwords=None), output)


def _records(corpus: Corpus) -> Iterator[str]:
    spelling = np.array([*corpus.types, LINE_END], object)
    line_end_id = len(corpus.types)
    documents, line_ends = corpus.documents, corpus.line_ends
    start = first_line = 0
    for name, end in zip(documents.ids, documents.ends.tolist(), strict=True):
        last_line = int(np.searchsorted(line_ends, end))
        ids = np.insert(corpus.ids[start:end], line_ends[first_line:last_line] - start, line_end_id)
        yield json.dumps({"id": name, "text": as_text(spelling[ids].tolist())}, ensure_ascii=False) + "\n"
        start, first_line = end, last_line + 1


def _by_group(corpus: Corpus) -> Corpus:
    """The corpus with each group as one document, so that later stages keep it together without being told."""
    documents = corpus.documents
    groups = documents.groups(corpus.group_by or "")
    sizes = np.bincount(groups, np.diff(documents.ends, prepend=0)).astype(np.int64)
    if not are_enough(sizes):
        raise CorsimError(
            f"{corpus.name}: has {counted(len(sizes), 'group')} by {corpus.group_by}, which are too few or too "
            "unequal to draw a study's samples from; leave out group-by"
        )
    in_order = corpus.select(documents.spans(np.argsort(groups, kind="stable")))
    ids = [f"{corpus.group_by} {number}" for number in range(1, len(sizes) + 1)]
    return replace(in_order, documents=Documents(ids, {}, np.cumsum(sizes)), group_by=None)
