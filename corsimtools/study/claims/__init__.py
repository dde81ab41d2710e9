"""Claims about words, with the chance that they hold."""
