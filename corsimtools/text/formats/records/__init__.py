"""Corpora that are tables or lists of records. Each record is a document."""
