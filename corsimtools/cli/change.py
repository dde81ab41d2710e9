from typing import Annotated

from corsimtools.base.errors import CorsimError
from corsimtools.cli.options import Seed, TableOutput, inputs, number, option
from corsimtools.cli.reading import ReadsParts


def change(
    *,
    a: Annotated[str, inputs("A", "A corpus: PATH or NAME=PATH.")],
    b: Annotated[str | None, inputs("[B]", "The corpus to compare it with, unless --split divides A in two.")] = None,
    targets: Annotated[str | None, option("Test these words. [default: all that are frequent]", "FILE")] = None,
    min_count: Annotated[int, number("Without --targets, the uses that a word needs on each side.")] = 20,
    seed: Seed = 0,
    reading: ReadsParts,
    out: TableOutput,
) -> None:
    """Rank words by how differently two corpora use them.

    A row for each word: word, count_a, count_b, change (0 for the same contexts, about 1 for unrelated ones), p, q (the
    false discovery rate), spread_a, spread_b (the documents that have it), contexts_a, contexts_b (the words typical of
    each side). With -o x.html it writes a page with example lines.

    \b
    Examples:
      corsim change early/ late/ --targets words.txt
      corsim change speeches.jsonl --split year:1900 -o change.html
    """
    from corsimtools.base.files.sources import extension
    from corsimtools.study.claims.change import change

    if extension(out.path or "-") in (".html", ".htm"):
        from corsimtools.study.report.change import change_report

        if out.json:
            raise CorsimError(f"{out.path}: is a page, and --json writes JSON; leave one of them out")
        out.text(change_report(a, b, targets, min_count, seed, reading))
    else:
        out.table(change(a, b, targets, min_count, seed, reading))
