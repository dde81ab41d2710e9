from typing import Annotated, Any

from corsimtools.base.errors import remark
from corsimtools.cli.hyperparameters import defaults_of, option_group, shown
from corsimtools.cli.options import Cache, Corpora, Executes, Golds, MostWords, Seed, TableOutput, option, output_option
from corsimtools.cli.output import Output
from corsimtools.cli.reading import Reads
from corsimtools.study.tune.grid import OWN_GRIDS, PAPER_GRID, checked_grid, read_grid

_MODELS_HELP = f"[default: all; with --pairs, {','.join(PAPER_GRID['model'])}]"


def _values(name: str) -> Any:
    """Where the grids have no values for an option, each model takes its default."""
    grids = {"": PAPER_GRID, **{f"{model} ": grid for model, grid in OWN_GRIDS.items()}}
    lists = [label + ",".join(map(shown, grid[name])) for label, grid in grids.items() if name in grid]
    return Annotated[list[str] | None, option(f"[default: {'; '.join(lists) or defaults_of(name)}]", "VALUES")]


def tune(
    *,
    corpora: Corpora = None,
    golds: Golds,
    grid: Annotated[str | None, option("YAML with lines such as `win: [2, 5]`. Options win over it.", "FILE")] = None,
    model: Annotated[list[str] | None, option(_MODELS_HELP, "NAMES", "--model", "--models")] = None,
    values: Annotated[dict[str, Any], option_group(_values)],
    save_preset: Annotated[str | None, output_option("Save the winning settings for train --preset.", "FILE")] = None,
    summary: Annotated[str | None, output_option("Save the winners, leads and effects as JSON.", "FILE")] = None,
    words: MostWords = None,
    cache: Cache = None,
    seed: Seed = 0,
    executor: Executes,
    reading: Reads,
    out: TableOutput,
) -> None:
    """Find the best model and settings for a corpus, with or without a gold file.

    Runs the grid of Bhatia, Aggarwal and Vaidya 2021 on all the corpora as one text; give other values with commas.
    Without --pairs, it holds out some documents, scores on pairs drawn from them, and tries fastText and the blend too.
    A row for each configuration and gold file: model, dim, win, cds, neg, eig, add_context, dataset, spearman, low,
    high, pairs, scored, and common (Spearman on the pairs that every model covers, which number shared).
    The winner, its cross-validated score and its leads go to standard error. An interrupted run resumes.

    \b
    Examples:
      corsim tune news.txt --save-preset best.yaml -o grid.tsv
      corsim tune hindi.txt --pairs Hin-RG63.txt --save-preset hindi.yaml -o grid.tsv
      train marathi.txt --preset hindi.yaml -o marathi.emb
    """
    from corsimtools.study.tune.scoring import default_cache
    from corsimtools.study.tune.tuning import tune
    from corsimtools.text.corpus import read_corpus
    from corsimtools.text.sampling import at_most

    axes = (read_grid(grid) if grid else {}) | checked_grid({"model": model, **values} if model else values)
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
