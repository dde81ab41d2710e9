# Change anything here and run `dvc repro`. docs/study.md in corsimtools explains every setting.
format: 3        # of the study; `corsim study upgrade` raises it
seed: 0
jobs: null       # models to train side by side; null is one for each core
scheduler: null  # a Dask scheduler's address, to train on a cluster

languages: {}
corpora: {}
backgrounds: {}
gold: {}
vectors: {}

sizes:  # in words; a language may hold its own
  nested: [10000000, 20000000, 30000000, 40000000, 50000000, 60000000, 70000000, 80000000, 90000000, 100000000]
  held-out: 10000000
  disjoint: 1000000

text: {normalize: true, keep-case: false}
chunk: {size: 20000}
features: {top: 5000}
targets: {top: 1000}
overlap: {k: 10, oov: subword}
reliability: {samples: 2}
train: {model: fasttext, dim: 100, win: 5, neg: 50, epochs: 20, min-count: 5}
compare: {model: blend}
svd: {dim: 300, win: 5, cds: 0.75, neg: 1, eig: 0, min-count: 5}
wordsim: {oov: skip}

tuning:
  languages: []
  source: und  # the language whose best settings are tried on all of them
  words: 0     # at most so many of each language's words; 0 for all
  slices: [0.25, 0.5]
  grid: {}  # values to try in place of those of `corsim tune`, such as win: [2, 5]
