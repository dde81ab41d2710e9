"""Tuning models on gold files or held-out text, and trying the result on other languages."""
