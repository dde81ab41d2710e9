"""Puts models in one spelling, so that their neighbours can be compared whatever rules or format each came with."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corsimtools.base.errors import counted, remark
from corsimtools.embeddings.keys import TAGGED, tagged_like
from corsimtools.embeddings.lexicon import first_rows
from corsimtools.embeddings.matrices import SomeRows, is_sparse
from corsimtools.embeddings.model import Model
from corsimtools.text.spelling.tokenizer import Tokenizer


class OneSpelling:
    """Two words are the same if any of the models' rules make them so: one lower-case model lowers them all."""

    def __init__(self, models: Sequence[Model]) -> None:
        rules = dict.fromkeys(model.normalization.rules() for model in models)
        # A language's own rules go first, since the general ones would lower a Turkish I to the wrong letter.
        self._tokenizers = [Tokenizer(each) for each in sorted(rules, key=lambda each: (not each.lang, repr(each)))]
        self._keeps_tags = all(model.lexicon.style is TAGGED for model in models)

    def words(self, words: Sequence[str]) -> list[str]:
        for tokenizer in self._tokenizers:
            words = tokenizer.respell(words)
        return list(words)

    def targets(self, targets: Sequence[str]) -> list[str]:
        """Tagged models keep their tags, whose case is no part of the spelling."""
        return list(targets) if self._keeps_tags else self.words(targets)

    def model(self, model: Model) -> Model:
        """The model with its words respelt. Of those that become one word, such as Rye and rye, the commonest stays."""
        spellings = self._spellings(model)
        if spellings == model.words and len(model.index) == len(spellings):
            return model
        rows = np.array(sorted(first_rows(spellings).values()), int)
        remark(
            f"{model.name}: compared in the spelling that all the models share, "
            f"which leaves {len(rows):,} of its {counted(len(spellings), 'word')}"
        )
        vectors = model.vectors[rows] if is_sparse(model.vectors) else SomeRows(model.vectors, rows)
        counts = None if model.counts is None else model.counts[rows]
        return replace(model, words=[spellings[row] for row in rows], vectors=vectors, counts=counts, resamples=None)

    def _spellings(self, model: Model) -> list[str]:
        spellings, style = model.spellings, model.lexicon.style
        if len(self._tokenizers) > 1:
            spellings = self.words(style.words(model.words, model.normalization.lang) if style else model.words)
        return list(map(tagged_like, spellings, model.words)) if self._keeps_tags else spellings
