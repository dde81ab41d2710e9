"""Which model to train on a corpus."""

from corsimtools.embeddings.settings import Settings


def recommended(words: int) -> Settings:
    return Settings.of()
