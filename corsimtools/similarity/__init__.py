"""Chunks, their features, and measures of corpus similarity."""
