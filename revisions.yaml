# `dvc repro` writes this file. A stage reruns when one of its entries here changes.
reading: 2
spelling: 2
sampling: 2
features: 1
similarity: 2
keywords: 2
skip-gram: 1
counting: 1
svd: 1
blend: 1
resampling: 1
association: 1
change: 1
held-out: 1
neighbors: 2
wordsim: 1
correlate: 1
tuning: 2
audit: 2
prediction: 2
study: 2
models:
  train: {reading: 2, spelling: 2, skip-gram: 1}
  compare: {reading: 2, spelling: 2, blend: 1, svd: 1, skip-gram: 1}
  svd: {reading: 2, spelling: 2, counting: 1, svd: 1}
  grid: {reading: 2, spelling: 2, counting: 1, svd: 1, skip-gram: 1, blend: 1}
files:
  train: {}
  compare: {}
  svd: {}
  corpora:
    eng/speeches: {}
    eng/news: {}
    eng/reviews: {}
  backgrounds:
    eng: {}
  gold:
    eng/wordsim353: {}
    eng/simlex999: {}
  vectors: {}
