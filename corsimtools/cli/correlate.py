from typing import Annotated

from corsimtools.cli.options import TableOutput, inputs, option


def correlate(
    *,
    tables: Annotated[
        list[str] | None, inputs("[TABLE...]", "TSV, CSV or .xlsx. None, or -, is standard input.")
    ] = None,
    x: Annotated[str, option("A column of numbers; TABLE.COLUMN where two tables have it.", "COLUMN", "--x", "-x")],
    y: Annotated[str, option("The other column.", "COLUMN", "--y", "-y")],
    by: Annotated[list[str] | None, option("A row for each of its values. Repeatable.", "COLUMN")] = None,
    on: Annotated[list[str] | None, option("Join the tables on it. Repeatable.", "COLUMN")] = None,
    within: Annotated[str | None, option("Pool over its values, after centring within each.", "COLUMN")] = None,
    out: TableOutput,
) -> None:
    """Correlate two columns of tables.

    Tables are joined on those of lang, corpus, a, b, size, model and dataset that they share, with a and b in either
    order. A row for each group: pearson, spearman, n, p, low, high (Pearson's 95% interval).

    \b
    Example:
      correlate rho.tsv overlap.tsv --x rho --y overlap
    """
    from corsimtools.evaluation.correlate import correlate

    by, on = ([name for given in names or [] for name in given.split(",")] for names in (by, on))
    out.table(correlate(tables or ["-"], x, y, by, within, on))
