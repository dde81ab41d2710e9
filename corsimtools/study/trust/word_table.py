"""The audit's table of words: each target's own figures, and the neighbours that it has in every run."""

import numpy as np

from corsimtools.base.tables.table import Table
from corsimtools.embeddings.settings import Settings
from corsimtools.study.trust.trials import Observations, Trial, runs_of, with_next_seed
from corsimtools.text.corpus import Corpus


def word_table(corpus: Corpus, observed: Observations, trial: Trial, settings: Settings) -> Table:
    """A neighbour that holds in every run counts as spelling if either control has it too."""
    figures = observed.agreement(trial, settings)
    counts = dict(zip(corpus.types, corpus.counts.tolist(), strict=True))
    runs = [*runs_of(trial, settings), with_next_seed(trial, settings)]
    first, *others = (observed.neighbours(run) for run in runs if not run.is_control)
    controls = [observed.neighbours(run) for run in runs if run.is_control]
    rows = []
    for at in np.flatnonzero(figures.scored).tolist():
        firm = [word for word in first[at] if all(word in other[at] for other in others)]
        spelling = [word for word in firm if any(word in control[at] for control in controls)]
        rows.append(
            {
                "word": trial.targets[at],
                "count": counts[trial.targets[at]],
                "stability": float(figures.reliability[at]),
                "neighbors": " ".join(firm),
                "spelling": " ".join(spelling),
                "control": float(figures.control[at]),
                "learnt": float(figures.learnt[at]),
            }
        )
    return Table("words", ("word",), rows)
