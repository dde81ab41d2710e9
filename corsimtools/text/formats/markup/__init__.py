"""Corpora in XML and HTML."""
