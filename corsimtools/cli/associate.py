from typing import Annotated

from corsimtools.cli.options import Seed, TableOutput, inputs, option
from corsimtools.cli.spelling import Normalizing


def associate(
    *,
    model: Annotated[str, inputs("MODEL", "Ours, word2vec, GloVe or fastText .bin; - is standard input.")],
    words: Annotated[list[str], inputs("WORDS...", "The words to ask about, or a file of them.")],
    toward: Annotated[str, option("One side: a word, words with commas between, or a file of them.", "WORDS")],
    against: Annotated[str | None, option("The other side. Without it, the figure is a plain cosine.", "WORDS")] = None,
    versus: Annotated[str | None, option("A second group of words to ask about, for WEAT.", "WORDS")] = None,
    seed: Seed = 0,
    normalization: Normalizing,
    out: TableOutput,
) -> None:
    """Say whether words are nearer to some words than to others.

    A row for each word's lean (its mean cosine with --toward, less that with --against), and one for their mean:
    figure, name, group, count, value. --versus adds a row with WEAT's effect size and one-sided permutation p.

    A model from `train --resamples 8` adds low and high (where 95% of such corpora would put the figure), recurs (the
    chance in percent that its sign recurs) and control (the figure in scrambled text).

    \b
    Examples:
      corsim associate news.emb nurse doctor --toward she,her --against he,his
      corsim associate news.emb arts.txt --versus science.txt --toward female.txt --against male.txt
    """
    from corsimtools.study.claims.association import associate

    targets = words[0] if len(words) == 1 else words
    out.table(associate(model, targets, toward, against, versus, seed, normalization))
