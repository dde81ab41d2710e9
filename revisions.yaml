# `dvc repro` writes this file. A stage reruns when one of its entries here changes.
reading: 3
spelling: 2
sampling: 2
features: 2
similarity: 2
keywords: 2
skip-gram: 1
counting: 1
svd: 1
blend: 1
resampling: 1
association: 1
change: 2
held-out: 1
neighbors: 2
wordsim: 1
correlate: 1
tuning: 2
audit: 3
prediction: 2
study: 3
models:
  train: {reading: 3, spelling: 2, skip-gram: 1}
  compare: {reading: 3, spelling: 2, blend: 1, svd: 1, skip-gram: 1}
  svd: {reading: 3, spelling: 2, counting: 1, svd: 1}
  grid: {reading: 3, spelling: 2, counting: 1, svd: 1, skip-gram: 1, blend: 1}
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
