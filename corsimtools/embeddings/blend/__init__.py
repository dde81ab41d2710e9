"""The blend: a model for small corpora, which joins counts pooled by spelling with skip-gram."""
