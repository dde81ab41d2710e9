"""The corpora that the blend is measured on, and gold scores of several models on the same pairs."""

from functools import cache
from pathlib import Path

import numpy as np
from common import GOLD, all_files, corpus_name, gold_files, kept, language_of, reading_for

from corsimtools.evaluation.wordsim import cosines
from corsimtools.study.tune.selection import ModelSelection
from corsimtools.text.corpus import read_corpus
from corsimtools.text.sampling import at_most

# The blend's constants were chosen on the first set of languages alone. A + joins two texts.
LANGUAGES = {
    "chosen": [
        *("deu-novels", "deu-wikipedia", "eng-novels", "eng-wikipedia", "fin-law"),
        *("hin-fiction", "hin-news", "spa-novels", "spa-wikipedia", "zho-law"),
    ],
    "unseen": [
        *("ara-wikipedia", "guj-news+guj-background", "jpn-literature", "mar-news", "pan-news"),
        *("rus-novels", "rus-wikipedia", "tha-government", "tur-wikipedia"),
    ],
}
RELATEDNESS = ("men_", "combined", "ws353", "-ws", "wordsim")  # MEN, WordSim-353 and its translations, by file name
MIN_PAIRS = 30  # a gold file with fewer pairs that all the models know is left out
MIN_SHARE = 0.7  # a corpus stands for a size if it has this share of the words


class Bench:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.corpus, self.sample, self.golds = cache(self._corpus), cache(self._sample), cache(self._golds)

    def _corpus(self, name: str):
        paths = [path for path in all_files(self.data) if corpus_name(path) in name.split("+")]
        return read_corpus(paths, reading_for(language_of(paths[0])))

    def _sample(self, name: str, words: int):
        return at_most(self.corpus(name), words)

    def _golds(self, name: str):
        return gold_files(self.data, name[:3])

    def with_room(self, names: list[str], words: int) -> list[str]:
        sizes = {name: kept(self.work / f"{name}.json", lambda name=name: len(self.corpus(name))) for name in names}
        return [name for name in names if sizes[name] >= MIN_SHARE * words]

    def cosines(self, name: str, words: int, label: str, train, oov: str = "skip") -> list:
        """For each of the models that train(sample) gives, its cosines on each gold file. They are kept as `label`."""

        def measure():
            golds = self.golds(name)
            return [
                {
                    "skip": [cosines(model, gold).tolist() for gold in golds],
                    "subword": [cosines(model, gold, subword=True).tolist() for gold in golds],
                }
                for model in train(self.sample(name, words))
            ]

        models = kept(self.work / f"{name} {words} {label}.json", measure)
        return [[np.array(values, float) for values in model[oov]] for model in models]

    def compared(self, name: str, models: list, kind: str = "all") -> ModelSelection | None:
        """The models on the pairs that they all know, in the gold files of one kind. None if there are too few."""
        files = []
        for number, file in enumerate(GOLD[name[:3]]):
            known = ~np.isnan([model[number] for model in models]).any(axis=0)
            if known.sum() >= MIN_PAIRS and kind in ("all", kind_of(file)):
                files.append(number)
        if not files:
            return None
        golds = [self.golds(name)[number] for number in files]
        return ModelSelection(golds, [[model[number] for number in files] for model in models])

    def mean_scores(
        self,
        models_of: dict[str, list],
    ) -> dict[str, np.ndarray]:
        """For each kind of gold file that there is, each model's mean over languages of the mean over their corpora."""
        means = {}
        for kind in ("all", "similarity", "relatedness"):
            selections = {name: self.compared(name, models, kind) for name, models in models_of.items()}
            if scores := {name: each.scores for name, each in selections.items() if each}:
                means[kind] = mean_over_languages(scores)
        return means


def kind_of(file: str) -> str:
    return "relatedness" if any(sign in file.lower() for sign in RELATEDNESS) else "similarity"


def mean_over_languages(by_corpus: dict) -> np.ndarray:
    by_language = {}
    for name, values in by_corpus.items():
        by_language.setdefault(name[:3], []).append(values)
    return np.mean([np.mean(values, axis=0) for values in by_language.values()], axis=0)
