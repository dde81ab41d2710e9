# The example study: three registers of English. docs/study.md explains every setting.
format: 3        # of the study; `corsim study upgrade` raises it
seed: 0
jobs: null       # models to train side by side; null is one for each core
scheduler: null  # a Dask scheduler's address, to train on a cluster

example:  # what the fetch stage downloads, and where to
  speeches: data/speeches.jsonl
  news: data/news.jsonl
  reviews: data/reviews.jsonl
  background: data/background.txt
  wordsim353: data/wordsim353.txt
  simlex999: data/simlex999.txt

languages:
  eng: {}
corpora:
  eng/speeches: {path: data/speeches.jsonl, lang: eng}
  eng/news: {path: data/news.jsonl, lang: eng}
  eng/reviews: {path: data/reviews.jsonl, lang: eng}
backgrounds:
  eng: {path: data/background.txt}
gold:
  eng/wordsim353: {path: data/wordsim353.txt}
  eng/simlex999: {path: data/simlex999.txt}
vectors: {}

sizes:  # in words; a language may hold its own
  nested: [100000, 200000, 300000, 400000]
  held-out: 400000
  disjoint: 300000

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
  languages: [eng]
  source: eng    # the language whose best settings are tried on all of them
  words: 400000  # at most so many of each language's words; 0 for all
  slices: [0.25, 0.5]
  grid: {model: [ppmi, svd, sgns, blend]}  # values to try in place of those of `corsim tune`
