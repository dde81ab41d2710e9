"""Does tuning on held-out pairs choose as gold files would? Runs the default grid of `tune` without --pairs.

Each corpus gives up to 500,000 words. A gold score is the mean over the language's files, on the pairs that all models
cover. The ceiling is the rank correlation that a perfect measure could expect with so noisy a gold score, from the
agreement of random halves of the gold pairs.
"""

from functools import partial

import numpy as np
from common import all_files, arguments, corpus_name, gold_files, kept, load, print_table

from corsimtools.base.executor import Executor
from corsimtools.base.statistics import spearman, spearman_by_row
from corsimtools.embeddings.settings import MODELS
from corsimtools.study.tune.criterion import text_and_pairs
from corsimtools.study.tune.grid import configurations
from corsimtools.study.tune.scoring import score_runs
from corsimtools.study.tune.selection import ModelSelection
from corsimtools.text.sampling import at_most

CHOSEN_ON = ["eng-novels", "eng-sotu", "deu-novels", "spa-novels"]
REPORTED = ["ara-wikipedia", "fin-law", "jpn-literature", "rus-novels", "tha-government", "zho-law"]
WORDS = 500_000


def ceiling(selection):
    rng, agreements = np.random.default_rng(0), []
    for _ in range(20):
        halves = []
        for scores, values in selection.files.values():
            chosen = rng.random(len(scores)) < 0.5
            halves.append([spearman_by_row(scores[part], values[:, part]) for part in (chosen, ~chosen)])
        agreements.append(spearman(*np.mean(halves, axis=0)))
    half = max(0.0, float(np.mean(agreements)))
    return (2 * half / (1 + half)) ** 0.5  # Spearman and Brown's formula


def compare(path, data, work):
    grid, golds = configurations({"model": list(MODELS)}), gold_files(data, corpus_name(path)[:3])
    text, pairs = text_and_pairs(at_most(load(path), WORDS), [], 5, 0)
    cosines = score_runs([(text, settings) for settings in grid], [*pairs, *golds], Executor(), work / "tuning")
    held_out = ModelSelection(pairs, [own[:1] for own in cosines]).scores
    selection = ModelSelection(golds, [own[1:] for own in cosines])
    gold = selection.scores
    return {
        "corpus": corpus_name(path),
        "gold pairs": sum(len(scores) for scores, _ in selection.files.values()),
        "rank correlation": spearman(gold, held_out),
        "ceiling": ceiling(selection),
        "best gold score": gold.max(),
        "the winner's": gold[held_out.argmax()],
        "short of the best": gold.max() - gold[held_out.argmax()],
        "short of cross-validation": selection.cross_validated(range(len(grid))) - gold[held_out.argmax()],
        "winner": grid[held_out.argmax()].to_flags(),
    }


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--chosen-on", action="store_true", help="the corpora that the method was chosen on")
    given = parser.parse_args()
    paths = [
        path for path in all_files(given.data) if corpus_name(path) in (CHOSEN_ON if given.chosen_on else REPORTED)
    ]
    files = {path: given.work / "held-out" / f"{corpus_name(path)}.json" for path in paths}
    print_table([kept(file, partial(compare, path, given.data, given.work)) for path, file in files.items()])
