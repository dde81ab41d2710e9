"""Register identification: do two chunks come from the same corpus? (Dunn, Li and Sastre 2022, Table 2)"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from corsimtools.base.errors import CorsimError, counted, remark
from corsimtools.base.files.spool import Spool
from corsimtools.base.revisions import revisions
from corsimtools.base.tables.table import Row, Table
from corsimtools.similarity.chunks import CHUNK_WORDS, TooShort, chunk_corpora, workable_size
from corsimtools.similarity.features import TOP_FEATURES, background_features
from corsimtools.similarity.measures import MEASURES
from corsimtools.similarity.ngrams import TYPES
from corsimtools.similarity.origins import Chunk
from corsimtools.similarity.profiles import Profile, gather
from corsimtools.similarity.vectors import featurize
from corsimtools.text.corpus import Corpora, Corpus, CorpusLike, read_corpus
from corsimtools.text.reader import DEFAULT_READING, Reading

FOLDS = 5
LEAST_CHUNKS = 2 * FOLDS  # so that each fold holds a same-register pair of each corpus
_MOST_CHUNKS = 300  # of each corpus, drawn at random


def identify_registers(
    corpora: Corpora,
    reading: Reading = DEFAULT_READING,
    background: CorpusLike | None = None,
    types: Sequence[str] = TYPES,
    size: int = CHUNK_WORDS,
    top: int = TOP_FEATURES,
    seed: int = 0,
    skip_short: bool = False,
) -> Table:
    """A row for each feature type, with its cross-validated accuracy in percent.

    With `skip_short`, corpora that are too small are left out, and there are no rows unless two remain.
    """
    with Spool[Chunk]() as spool:
        for chunk in _long_enough(corpora, reading, size) if skip_short else chunk_corpora(corpora, reading, size):
            spool.add(chunk.origin.corpus, chunk)
        if len(spool.groups) < 2:
            problem = f"telling registers apart takes at least two corpora of {LEAST_CHUNKS} chunks"
            if not skip_short:
                raise CorsimError(f"{problem}; name one for each register")
            remark(f"{problem}, so there are no results")
            return Table("registers", ("type",), [])
        reading = replace(reading.of_all_documents(), normalization=next(spool.read()).origin.normalization)
        kinds = dict.fromkeys([types] if isinstance(types, str) else types)
        background = read_corpus(background, reading) if background else None  # once, since it may be a pipe
        rows = [_row(spool.read(), background, kind, top, seed) for kind in kinds]
    settings: Row = {"size": size, "top": top, "folds": FOLDS, "seed": seed, "background": background is not None}
    settings["revisions"] = revisions("reading", "spelling", "features", "similarity")
    return Table("registers", ("type",), rows, {**settings, "normalization": reading.normalization.to_record()})


def _row(chunks: Iterator[Chunk], background: Corpus | None, kind: str, top: int, seed: int) -> Row:
    features = background_features([background], kind=kind, top=top) if background else None
    profiles, settings = gather(featurize(chunks, features, kind=kind, top=top))
    _check_enough(profiles)
    return {"type": settings["type"], **_cross_validate(profiles, seed)}


def _long_enough(corpora: Corpora, reading: Reading, size: int) -> Iterator[Chunk]:
    """The chunks of those corpora that have enough of them, which may be none."""
    with suppress(TooShort):
        yield from chunk_corpora(corpora, reading, size, skip_below=LEAST_CHUNKS)


def _check_enough(profiles: list[Profile]) -> None:
    shortest = min(profiles, key=lambda profile: (len(profile), profile.words))
    if len(shortest) < LEAST_CHUNKS:
        raise CorsimError(
            f"{shortest.name}: has {shortest.words:,} words in {counted(len(shortest), 'chunk')}, and {FOLDS} folds "
            f"need {LEAST_CHUNKS}; try --size {workable_size(shortest.words, LEAST_CHUNKS)}"
        )


def _drawn_ranks(profile: Profile, rng: np.random.Generator) -> np.ndarray:
    """A row for each of some chunks, in random order. The product of two rows is their rho."""
    drawn = rng.permutation(len(profile))[:_MOST_CHUNKS]
    return np.array([MEASURES["spearman"].prepare(profile.counts[chunk]) for chunk in drawn])


def _cross_validate(profiles: list[Profile], seed: int) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    ranks = [_drawn_ranks(profile, rng) for profile in sorted(profiles, key=lambda profile: profile.name)]
    same_right, cross_right, thresholds, pairs = [], [], [], 0
    for fold in range(FOLDS):
        threshold = _threshold([np.delete(rows, np.s_[fold::FOLDS], axis=0) for rows in ranks])
        same, cross = _pair_values([rows[fold::FOLDS] for rows in ranks])
        thresholds.append(threshold)
        same_right += [np.mean(values > threshold) for values in same]
        cross_right += [np.mean(values <= threshold) for values in cross]
        pairs += sum(map(len, same + cross))
    # Every combination of registers weighs the same, as with the paper's 200 pairs for each.
    shares = {"accuracy": same_right + cross_right, "same": same_right, "cross": cross_right}
    percents = {name: 100 * float(np.mean(right)) for name, right in shares.items()}
    return {**percents, "threshold": float(np.mean(thresholds)), "pairs": pairs}


def _threshold(corpora: list[np.ndarray]) -> float:
    """Halfway between the least uniform corpus and the two most alike."""
    same, cross = _pair_values(corpora)
    return float(min(values.mean() for values in same) + max(values.mean() for values in cross)) / 2


def _pair_values(corpora: list[np.ndarray]) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Rho for the pairs within each corpus, and for those across each two."""
    same, cross = [], []
    for a, b in combinations_with_replacement(corpora, 2):
        if a is b:
            same.append((a @ a.T)[np.triu_indices(len(a), 1)])
        else:
            cross.append((a @ b.T).ravel())
    return same, cross
