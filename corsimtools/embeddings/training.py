"""From a corpus and settings to a model."""

from typing import Any

from corsimtools.base.executor import Executor
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.resampling import check_resamples, train_with_resamples
from corsimtools.embeddings.settings import Settings, settings_from
from corsimtools.embeddings.trainer import train_each
from corsimtools.text.corpus import Corpora, read_corpus


def train(
    corpus: Corpora,
    settings: Settings | str | None = None,
    threads: int | None = None,
    resamples: int = 0,
    executor: Executor | None = None,
    **options: Any,
) -> Model:
    """Train one model, from Settings or from the command's options: `train(corpus, model="svd", dim=20)`.

    With `resamples=8` the model also keeps models of eight halves of the corpus, which the executor trains side by
    side. With our own engine, neither the number of threads nor the executor changes anything.
    """
    check_resamples(resamples)
    chosen = settings_from(settings, options)
    if resamples:
        return train_with_resamples(read_corpus(corpus), chosen, resamples, executor or Executor(), threads)
    return next(train_each(read_corpus(corpus), [chosen], threads))
