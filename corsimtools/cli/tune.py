from typing import Annotated, Any

from corsimtools.base.errors import remark
from corsimtools.cli.groups import Group
from corsimtools.cli.options import Cache, Corpora, Executes, Golds, MostWords, Seed, TableOutput, option, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.reading import Reads

Values = list[str] | None


def _values(
    model: Annotated[Values, option("[default: ppmi,svd,sgns]", "NAMES", "--model", "--models")] = None,
    dim: Annotated[Values, option("[default: 500]", "VALUES")] = None,
    win: Annotated[Values, option("[default: 2,3,5]", "VALUES")] = None,
    cds: Annotated[Values, option("[default: 0.75,1]", "VALUES")] = None,
    neg: Annotated[Values, option("[default: 1,5,15]", "VALUES")] = None,
    eig: Annotated[Values, option("[default: 0,0.5,1]", "VALUES")] = None,
    add_context: Annotated[Values, option("[default: false,true]", "VALUES")] = None,
    min_count: Annotated[Values, option("[default: 5]", "VALUES")] = None,
    epochs: Annotated[Values, option("[default: 5]", "VALUES")] = None,
    lr: Annotated[Values, option("[default: 0.025]", "VALUES")] = None,
    subsample: Annotated[Values, option("[default: 0; sgns 1e-3]", "VALUES")] = None,
    dynamic_window: Annotated[Values, option("[default: false]", "VALUES")] = None,
    delete_rare: Annotated[Values, option("[default: false]", "VALUES")] = None,
) -> dict[str, Any]:
    return {name: values for name, values in locals().items() if values}


def tune(
    *,
    corpora: Corpora = None,
    golds: Golds,
    grid: Annotated[str | None, option("YAML with lines such as `win: [2, 5]`. Options win over it.", "FILE")] = None,
    values: Annotated[dict[str, Any], Group(_values)],
    save_preset: Annotated[str | None, output_option("Save the winning settings for train --preset.", "FILE")] = None,
    summary: Annotated[str | None, output_option("Save the winners, leads and effects as JSON.", "FILE")] = None,
    words: MostWords = None,
    cache: Cache = None,
    seed: Seed = 0,
    executor: Executes,
    reading: Reads,
    out: TableOutput,
) -> None:
    """Find the best PPMI, SVD and SGNS settings for a corpus.

    Runs the grid of Bhatia, Aggarwal and Vaidya 2021 on all the corpora as one text; give other values with commas.
    A row for each configuration and gold file: model, dim, win, cds, neg, eig, add_context, dataset, spearman, low,
    high, pairs, scored, and common (Spearman on the pairs that every model covers, which number shared).
    The winner, its cross-validated score and its leads go to standard error. An interrupted run resumes.

    \b
    Example:
      corsim tune hindi.txt --pairs Hin-RG63.txt --save-preset hindi.yaml -o grid.tsv
      train marathi.txt --preset hindi.yaml -o marathi.emb
    """
    from corsimtools.study.tune.grid import checked_grid, read_grid
    from corsimtools.study.tune.scoring import default_cache
    from corsimtools.study.tune.tuning import tune
    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.sampling import at_most

    axes = (read_grid(grid) if grid else {}) | checked_grid(values)
    corpus = at_most(read_corpus(corpora or [], reading), words, seed)
    result = tune(corpus, golds, axes, seed, executor, cache or default_cache())
    if save_preset:
        Output(save_preset).text(result.to_preset())
    if summary:
        Output(summary).text(result.to_json(with_grid=False))
    if out.json:
        out.text(result.to_json())
    else:
        out.table(result.grid)
    remark(result.to_text())
