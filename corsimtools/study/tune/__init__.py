"""The second paper: tuning PPMI, SVD and SGNS, and trying the result on other languages."""
