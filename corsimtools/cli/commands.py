"""The commands, under the question that each answers. A command NAME is the function NAME of cli/NAME.py."""

BY_QUESTION = {
    "What is in this corpus?": ("inspect", "normalize", "concordance", "sample", "vocab"),
    "How alike are these corpora?": ("chunk", "featurize", "rho", "homogeneity", "registers", "keywords"),
    "What can embeddings learn from it?": ("audit", "reliability", "predict", "overlap", "correlate"),
    "Which model should I train?": ("train", "wordsim", "tune", "transfer", "convert"),
    "Which claims about words will hold?": ("neighbors", "associate", "change"),
    "How do I keep a versioned study?": ("example", "init", "study", "report"),
}
COMMANDS = tuple(name for names in BY_QUESTION.values() for name in names)
# These are installed under their own names too.
OWN_NAMES = ("chunk", "featurize", "rho", "homogeneity", "train", "overlap", "wordsim", "correlate")
