"""Neighbours, overlap, word similarity and correlations."""
