"""What a trainer learns, before `--eig` and `--add-context` make it a model. One training serves all their values."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from corsimtools.base.errors import remark
from corsimtools.embeddings.matrices import unit_rows
from corsimtools.embeddings.subwords import Subwords
from corsimtools.embeddings.vocabulary import Vocabulary

_NEARLY_SQUARE = 0.9  # with more dimensions than this share of the words, the rows of U are all but orthogonal


@dataclass(frozen=True, eq=False)
class Factors:
    vocabulary: Vocabulary
    words: Any  # a dense array, or PPMI's sparse matrix
    contexts: np.ndarray | None = None
    singular_values: np.ndarray | None = None
    subwords: Subwords | None = None

    def vectors(self, eig: float, add_context: bool) -> Any:
        vectors = self.words + self.contexts if add_context else self.words
        if self.singular_values is not None:
            vectors = vectors * (self.singular_values**eig).astype(np.float32)
            if eig == 0 and vectors.shape[1] > _NEARLY_SQUARE * len(vectors):
                vectors = vectors[:, : len(vectors) // 2]
                remark(f"kept {vectors.shape[1]} dimensions: at --eig 0, one for each word would make every cosine 0")
        return unit_rows(vectors)[0].astype(np.float32) if add_context else vectors
