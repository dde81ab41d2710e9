# The example study: three registers of English. docs/study.md explains every setting.
seed: 0
jobs: null       # models to train side by side; null is one for each core
scheduler: null  # a Dask scheduler's address, to train on a cluster

example: [speeches, news, reviews, background, wordsim353, simlex999]  # what to fetch into data/

languages:
  eng: {}  # may hold its own nested, held-out and disjoint sizes
corpora:
  eng/speeches: {path: data/speeches.txt, lang: eng}
  eng/news: {path: data/news.txt, lang: eng}
  eng/reviews: {path: data/reviews.txt, lang: eng}
backgrounds:
  eng: {path: data/background.txt}
gold:
  eng/wordsim353: {path: data/wordsim353.txt}
  eng/simlex999: {path: data/simlex999.txt}
vectors: {}

sizes:
  nested: [100000, 200000, 300000, 400000]  # experiments 1, 2 and 4
  held-out: 400000                          # experiment 4
  disjoint: 200000                          # experiment 3 takes five samples of this size

text: {normalize: true, keep-case: false}
chunk: {size: 20000}
features: {top: 5000}
targets: {top: 1000}
overlap: {k: 10}
train: {model: fasttext, dim: 100, win: 5, neg: 50, epochs: 20, min-count: 5}
svd: {dim: 300, win: 5, cds: 0.75, neg: 1, eig: 0, min-count: 5}
wordsim: {oov: skip}

tuning:
  languages: [eng]  # those with gold files
  source: eng       # the language whose best settings are tried on all of them
  words: 400000     # at most so many of each language's words; 0 for all
  slices: [0.25, 0.5]
  grid: {dim: [500], win: [2, 3, 5], cds: [0.75, 1], neg: [1, 5, 15], eig: [0, 0.5, 1], add-context: [false, true]}
