"""Inputs and outputs: naming, reading and writing them."""
