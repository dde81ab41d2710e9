# Both papers, for the languages and corpora in params.yaml. `corsim init` copies this file into users' studies.
#
# Commands read their inputs from argument files (@FILE) that the plan writes from the parameters, since a folder would
# still hold corpora that have been removed. Such a file also has a fingerprint of what it lists, so a stage need
# depend on nothing else. An empty one means that there is too little text for that step.
stages:
  check:
    desc: Refuse wrong parameters, and fingerprint the installed code behind each command.
    cmd: corsim study check
    always_changed: true
    outs: [work/check]

  fetch:
    foreach: ${example}
    do:
      cmd: corsim study fetch ${item} -o data/${item}.txt
      deps: [work/check/fetch]
      outs: ["data/${item}.txt"]

  text:
    foreach: ${corpora}
    do:
      cmd: corsim study text ${item} ${text} -o "work/inputs/corpora/${key}.txt"
      deps: ["${item.path}", work/check/text]
      outs: ["work/inputs/corpora/${key}.txt"]

  background:
    foreach: ${backgrounds}
    do:
      cmd: corsim study text ${item} --lang ${key} ${text} -o work/inputs/backgrounds/${key}.txt
      deps: ["${item.path}", work/check/text]
      outs: ["work/inputs/backgrounds/${key}.txt"]

  gold:
    foreach: ${gold}
    do:
      cmd: corsim study gold ${item} -o "work/inputs/gold/${key}.tsv"
      deps: ["${item.path}", "work/check/gold/${key}"]
      outs: ["work/inputs/gold/${key}.tsv"]

  pretrained:
    foreach: ${vectors}
    do:
      cmd: corsim study vectors ${item} ${text} -o "work/inputs/vectors/${key}.emb"
      deps: ["${item.path}", "work/inputs/gold/${item.lang}", work/check/vectors]
      params: [gold]
      outs: ["work/inputs/vectors/${key}.emb"]

  sample:
    foreach: ${corpora}
    do:
      cmd: >-
        corsim study sample "work/inputs/corpora/${key}.txt" --sizes work/check/sizes/${item.lang}.json --seed ${seed}
        -o "work/samples/${key}"
      deps: ["work/inputs/corpora/${key}.txt", "work/check/sizes/${item.lang}.json", work/check/sample]
      outs: ["work/samples/${key}"]

  plan:
    desc: Name the corpora that are too small for an experiment, before any training, and list each step's inputs.
    cmd: corsim study plan
    deps: [work/inputs, work/samples, work/check/plan]
    params: [languages, corpora, backgrounds, gold, vectors, text, chunk, features, tuning]
    outs: [work/plan]

  vocab:
    foreach: ${languages}
    do:
      cmd:
        - corsim vocab @work/plan/${key}/background ${features} -o work/vocab/${key}/features.json
        - corsim vocab @work/plan/${key}/background --targets ${targets} -o work/vocab/${key}/targets.txt
      deps: ["work/plan/${key}/background", work/check/vocab]
      outs: ["work/vocab/${key}/features.json", "work/vocab/${key}/targets.txt"]

  featurize:
    foreach: ${languages}
    do:
      cmd: >-
        bash -o pipefail -c 'corsim chunk @work/plan/${key}/corpora ${chunk}
        | corsim featurize --features work/vocab/${key}/features.json -o work/features/${key}.jsonl'
      deps: ["work/plan/${key}/corpora", "work/vocab/${key}/features.json", work/check/featurize]
      outs: ["work/features/${key}.jsonl"]

  rho:
    foreach: ${languages}
    do:
      cmd:
        - corsim rho work/features/${key}.jsonl -o work/scores/${key}/rho.json
        - corsim homogeneity work/features/${key}.jsonl -o work/scores/${key}/homogeneity.json
      deps: ["work/features/${key}.jsonl", work/check/rho]
      outs: ["work/scores/${key}/rho.json", "work/scores/${key}/homogeneity.json"]

  rho-by-size:
    foreach: ${languages}
    do:
      cmd:
        - mkdir -p work/scores/${key} && touch work/scores/${key}/rho-by-size.json
        - >-
          test ! -s work/plan/${key}/samples || bash -o pipefail -c 'corsim chunk @work/plan/${key}/samples ${chunk}
          | corsim featurize --features work/vocab/${key}/features.json | corsim rho -o work/scores/${key}/rho-by-size.json'
      deps: ["work/plan/${key}/samples", "work/vocab/${key}/features.json", work/check/featurize, work/check/rho]
      outs: ["work/scores/${key}/rho-by-size.json"]

  registers:
    foreach: ${languages}
    do:
      cmd:
        - mkdir -p work/scores/${key} && touch work/scores/${key}/registers.json
        - >-
          test ! -s work/plan/${key}/registers ||
          corsim registers @work/plan/${key}/registers ${chunk} --seed ${seed} -o work/scores/${key}/registers.json
      deps: ["work/plan/${key}/registers", work/check/registers]
      outs: ["work/scores/${key}/registers.json"]

  train:
    foreach: ${corpora}
    do:
      cmd:
        - mkdir -p "work/models/${key}"
        - >-
          test ! -s "work/samples/${key}/training" || corsim train "@work/samples/${key}/training" ${train} --seed ${seed}
          --lang ${item.lang} ${text} --resume --cluster-from params.yaml -o "work/models/${key}/"
      deps: ["work/samples/${key}", work/plan/ready, work/check/train]
      outs:
        - work/models/${key}: {persist: true}

  overlap:
    foreach: ${languages}
    do:
      cmd:
        - mkdir -p work/scores/${key} && touch work/scores/${key}/overlap.json
        - >-
          test ! -s work/plan/${key}/models || corsim overlap @work/plan/${key}/models
          --targets work/vocab/${key}/targets.txt ${overlap} -o work/scores/${key}/overlap.json
      deps: ["work/plan/${key}/models", "work/models/${key}", "work/vocab/${key}/targets.txt", work/check/overlap]
      outs: ["work/scores/${key}/overlap.json"]

  svd:
    foreach: ${tuning.languages}
    do:
      cmd: corsim train @work/plan/${item}/corpora --model svd ${svd} --seed ${seed} --cluster-from params.yaml -o work/svd/${item}/
      deps: ["work/plan/${item}/corpora", work/check/train]
      outs: ["work/svd/${item}"]

  wordsim:
    foreach: ${tuning.languages}
    do:
      cmd: corsim wordsim @work/plan/${item}/wordsim ${wordsim} -o work/scores/${item}/wordsim.json
      deps: ["work/plan/${item}/wordsim", "work/svd/${item}", work/check/wordsim]
      outs: ["work/scores/${item}/wordsim.json"]

  tune:
    foreach: ${tuning.languages}
    do:
      cmd: >-
        corsim tune @work/plan/${item}/tune --grid work/check/grid.yaml --seed ${seed} --cluster-from params.yaml
        --save-preset results/tuning/${item}.yaml --summary work/scores/${item}/tuning.json -o results/tuning/${item}.tsv
      deps: ["work/plan/${item}/tune", work/check/grid.yaml, work/check/tune]
      outs: ["results/tuning/${item}.yaml", "results/tuning/${item}.tsv", "work/scores/${item}/tuning.json"]

  transfer:
    foreach: ${tuning.languages}
    do:
      cmd: >-
        corsim transfer @work/plan/${item}/transfer --preset results/tuning/${tuning.source}.yaml --seed ${seed}
        --cluster-from params.yaml -o work/scores/${item}/transfer.json
      deps: ["work/plan/${item}/transfer", "results/tuning/${tuning.source}.yaml", work/check/transfer]
      outs: ["work/scores/${item}/transfer.json"]

  summarize:
    desc: Arrange the scores as the papers' experiments.
    cmd: corsim study summarize
    deps: [work/scores, work/plan, work/check/summarize]
    params: [seed, sizes, text, chunk, features, targets, overlap, train, svd, wordsim, tuning]
    outs: [results/tables, results/study.json]
    metrics:
      - metrics/similarity.json: {cache: false}
      - metrics/reliability.json: {cache: false}
      - metrics/tuning.json: {cache: false}

  correlate:
    cmd:
      - echo '{}' > metrics/correlation.json
      - >-
        test ! -s results/tables/overlap.tsv || corsim correlate results/tables/rho.tsv results/tables/overlap.tsv
        --x rho --y overlap --by lang --by size -o metrics/correlation.json
    deps: [results/tables/rho.tsv, results/tables/overlap.tsv, work/check/correlate]
    metrics:
      - metrics/correlation.json: {cache: false}

  report:
    cmd: corsim report results/study.json -o results/report.html --figures results/figures
    deps: [results/study.json, metrics/correlation.json, work/check/report]
    outs: [results/report.html, results/figures]

plots:
  - results/figures
