"""Corpus similarity, word embeddings, and how far to trust them."""

__version__ = "0.1.0"
