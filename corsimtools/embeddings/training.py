"""From a corpus and settings to a model."""

from typing import Any

from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import Settings, settings_from
from corsimtools.embeddings.trainer import train_each
from corsimtools.text.corpus import Corpora, read_corpus


def train(corpus: Corpora, settings: Settings | str | None = None, threads: int | None = None, **options: Any) -> Model:
    """Train one model, from Settings or from the command's options: `train(corpus, model="svd", dim=20)`.

    With our own engine, the number of threads does not change it.
    """
    return next(train_each(read_corpus(corpus), [settings_from(settings, options)], threads))
