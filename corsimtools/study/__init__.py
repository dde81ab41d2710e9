"""Experiments, tuning, prediction, the audit and reports."""
