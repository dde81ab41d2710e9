"""The kinds of corpus file, with a reader for each."""
