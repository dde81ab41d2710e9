# A study: both papers' experiments, for the languages and corpora in params.yaml. You may add stages of your own.
#
# DVC spells a mapping as options, so ${train} becomes `--model fasttext --dim 100` and so on. revisions.yaml follows
# what DVC cannot: each method of corsimtools, and each optional file that a parameter names, such as a preset.
# A pattern is quoted wherever the order of its files matters, since a shell sorts them by the locale.
stages:
  check:
    desc: Check params.yaml, and remove the outputs of whatever has been taken out of it.
    cmd: corsim study check
    always_changed: true
    outs: [revisions.yaml: {cache: false}]

  # The inputs, each read once into a form that needs no options.

  read:
    foreach: ${corpora}
    do:
      cmd: corsim study read ${item} ${text} -o "work/text/corpora/${key}"
      deps: ["${item.path}"]
      params: [revisions.yaml: [reading, spelling, "files.corpora.${key}"]]
      outs: ["work/text/corpora/${key}"]

  background:
    foreach: ${backgrounds}
    do:
      cmd: corsim study read ${item} --background --lang ${key} ${text} -o work/text/backgrounds/${key}/background
      deps: ["${item.path}"]
      params: [revisions.yaml: [reading, spelling, "files.backgrounds.${key}"]]
      outs: ["work/text/backgrounds/${key}/background"]

  gold:
    foreach: ${gold}
    do:
      cmd: corsim study gold ${item} -o "work/gold/${key}.tsv"
      deps: ["${item.path}"]
      params: [revisions.yaml: [wordsim, "files.gold.${key}"]]
      outs: ["work/gold/${key}.tsv"]

  pretrained:
    foreach: ${vectors}
    do:
      cmd: corsim study vectors ${item} ${text} --pairs work/gold/${item.lang} -o "work/vectors/${key}.emb"
      deps: ["${item.path}", "work/gold/${item.lang}"]
      params: [revisions.yaml: [spelling, neighbors]]
      outs: ["work/vectors/${key}.emb"]

  # How alike are the corpora?

  vocab:
    foreach: ${languages}
    do:
      cmd:
        - >-
          corsim vocab "work/text/corpora/${key}/*/*" --background work/text/backgrounds/${key} --lang ${key} ${text}
          ${features} -o work/vocab/${key}/features.json
        - >-
          corsim vocab "work/text/corpora/${key}/*/*" --background work/text/backgrounds/${key} --lang ${key} ${text}
          --targets ${targets} -o work/vocab/${key}/targets.txt
      deps: ["work/text/corpora/${key}", "work/text/backgrounds/${key}"]
      params: [revisions.yaml: [spelling, features]]
      outs: ["work/vocab/${key}/features.json", "work/vocab/${key}/targets.txt"]

  featurize:
    foreach: ${languages}
    do:
      cmd: >-
        corsim chunk "work/text/corpora/${key}/*/*" --lang ${key} ${text} ${chunk} --skip-short
        | corsim featurize --features work/vocab/${key}/features.json -o work/features/${key}.jsonl
      deps: ["work/text/corpora/${key}", "work/vocab/${key}/features.json"]
      params: [revisions.yaml: [features]]
      outs: ["work/features/${key}.jsonl"]

  rho:
    foreach: ${languages}
    do:
      cmd:
        - corsim rho work/features/${key}.jsonl -o work/scores/${key}/rho.json
        - corsim homogeneity work/features/${key}.jsonl -o work/scores/${key}/homogeneity.json
      deps: ["work/features/${key}.jsonl"]
      params: [revisions.yaml: [similarity]]
      outs: ["work/scores/${key}/rho.json", "work/scores/${key}/homogeneity.json"]

  registers:
    foreach: ${languages}
    do:
      cmd: >-
        corsim registers "work/text/corpora/${key}/*/*" --background work/text/backgrounds/${key} --lang ${key} ${text}
        ${chunk} --top ${features.top} --seed ${seed} --skip-short -o work/scores/${key}/registers.json
      deps: ["work/text/corpora/${key}", "work/text/backgrounds/${key}"]
      params: [revisions.yaml: [features, similarity]]
      outs: ["work/scores/${key}/registers.json"]

  # What do models learn from each? The samples have the language's own disjoint size, or else the study's.

  reliability:
    foreach: ${corpora}
    do:
      cmd: >-
        corsim reliability "work/text/corpora/${key}/*" --lang ${item.lang} ${text}
        --words-from params.yaml ${reliability} ${train} -k ${overlap.k} --seed ${seed} --skip-short
        --cluster-from params.yaml -o "work/reliability/${key}/train.json"
      deps: ["work/text/corpora/${key}"]
      params:
        - sizes.disjoint
        - languages.${item.lang}
        - revisions.yaml: [sampling, models.train, files.train, neighbors, held-out, audit]
      outs: ["work/reliability/${key}/train.json"]

  compare:
    foreach: ${corpora}
    do:
      cmd: >-
        corsim reliability "work/text/corpora/${key}/*" --lang ${item.lang} ${text}
        --words-from params.yaml ${reliability} ${compare} -k ${overlap.k} --seed ${seed} --skip-short
        --cluster-from params.yaml -o "work/reliability/${key}/compare.json"
      deps: ["work/text/corpora/${key}"]
      params:
        - sizes.disjoint
        - languages.${item.lang}
        - revisions.yaml: [sampling, models.compare, files.compare, neighbors, held-out, audit]
      outs: ["work/reliability/${key}/compare.json"]

  # What changes with the amount of text?

  sample:
    foreach: ${corpora}
    do:
      cmd: corsim study sample "work/text/corpora/${key}/*" --lang ${item.lang} --seed ${seed} -o "work/samples/${key}"
      deps: ["work/text/corpora/${key}"]
      params:
        - sizes.nested
        - sizes.held-out
        - languages.${item.lang}
        - revisions.yaml: [sampling]
      outs: ["work/samples/${key}"]

  train:
    foreach: ${corpora}
    do:
      cmd: >-
        corsim train "work/samples/${key}"/nested/* --lang ${item.lang} ${text} ${train} --seed ${seed}
        --cluster-from params.yaml -o "work/models/${key}/"
      deps: ["work/samples/${key}/nested"]
      params: [revisions.yaml: [models.train, files.train]]
      outs: ["work/models/${key}"]

  overlap:
    foreach: ${languages}
    do:
      cmd: >-
        corsim overlap "work/models/${key}/*/*" --targets work/vocab/${key}/targets.txt ${overlap}
        -o work/scores/${key}/overlap.json
      deps: ["work/models/${key}", "work/vocab/${key}/targets.txt"]
      params: [revisions.yaml: [neighbors]]
      outs: ["work/scores/${key}/overlap.json"]

  rho-by-size:
    foreach: ${languages}
    do:
      cmd: >-
        corsim chunk "work/samples/${key}/*/*/*" --lang ${key} ${text} ${chunk} --skip-short
        | corsim featurize --features work/vocab/${key}/features.json
        | corsim rho -o work/scores/${key}/rho-by-size.json
      deps: ["work/samples/${key}", "work/vocab/${key}/features.json"]
      params: [revisions.yaml: [features, similarity]]
      outs: ["work/scores/${key}/rho-by-size.json"]

  # Which settings are best? A language with no gold file is tuned on word pairs from held-out text.

  svd:
    foreach: ${tuning.languages}
    do:
      cmd: >-
        corsim train work/text/corpora/${item}/*/* --lang ${item} ${text} --model svd ${svd} --seed ${seed}
        --cluster-from params.yaml -o work/svd/${item}/
      deps: ["work/text/corpora/${item}"]
      params: [revisions.yaml: [models.svd, files.svd]]
      outs: ["work/svd/${item}"]

  wordsim:
    foreach: ${tuning.languages}
    do:
      cmd: corsim wordsim "work/svd/${item}/*" --pairs work/gold/${item} ${wordsim} -o work/scores/${item}/wordsim.json
      deps: ["work/svd/${item}", "work/gold/${item}"]
      params: [revisions.yaml: [neighbors, wordsim]]
      outs: ["work/scores/${item}/wordsim.json"]

  tune:
    foreach: ${tuning.languages}
    do:
      cmd: >-
        corsim tune "work/text/*/${item}/*/*" --lang ${item} ${text} --pairs work/gold/${item} ${tuning.grid}
        --words ${tuning.words} --seed ${seed} --cluster-from params.yaml --save-preset results/tuning/${item}.yaml
        --summary work/scores/${item}/tuning.json -o results/tuning/${item}.tsv
      deps: ["work/text/corpora/${item}", "work/text/backgrounds/${item}", "work/gold/${item}"]
      params: [revisions.yaml: [sampling, models.grid, neighbors, wordsim, held-out, tuning]]
      outs: ["results/tuning/${item}.yaml", "results/tuning/${item}.tsv", "work/scores/${item}/tuning.json"]

  transfer:
    matrix:
      lang: ${tuning.languages}
      options: [slices: "${tuning.slices}"]  # DVC spells a list as options only inside a mapping
    cmd: >-
      corsim transfer "work/text/*/${item.lang}/*/*" --lang ${item.lang} ${text} --pairs work/gold/${item.lang}
      --preset results/tuning/${tuning.source}.yaml --vectors work/vectors/${item.lang} ${item.options}
      --words ${tuning.words} --seed ${seed} --cluster-from params.yaml -o work/scores/${item.lang}/transfer.json
    deps:
      - work/text/corpora/${item.lang}
      - work/text/backgrounds/${item.lang}
      - work/gold/${item.lang}
      - work/vectors/${item.lang}
      - results/tuning/${tuning.source}.yaml
    params: [revisions.yaml: [sampling, models.grid, neighbors, wordsim, held-out, tuning]]
    outs: ["work/scores/${item.lang}/transfer.json"]

  # The results.

  summarize:
    desc: Arrange the scores as the papers' experiments.
    cmd: corsim study summarize
    deps: [work/scores, work/reliability, work/samples]
    params:
      [seed, languages, corpora, backgrounds, sizes, text, chunk, features, targets, overlap, reliability, train,
       compare, svd, wordsim, tuning, revisions.yaml: [correlate, study]]
    outs: [results/tables, results/study.json]
    metrics:
      - metrics/similarity.json: {cache: false}
      - metrics/reliability.json: {cache: false}
      - metrics/tuning.json: {cache: false}

  report:
    cmd: corsim report results/study.json -o results/report.html --figures results/figures
    deps: [results/study.json]
    params: [revisions.yaml: [study]]
    outs: [results/report.html, results/figures]

plots:
  - results/figures
