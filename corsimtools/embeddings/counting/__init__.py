"""Models made from counts of words near words: PPMI and its SVD."""
