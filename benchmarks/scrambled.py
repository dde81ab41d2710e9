"""The audit where there is nothing to find: corpora with their words in random order."""

from common import all_files, arguments, corpus_name, load, print_table

import corsimtools as ct
from corsimtools.study.trust.bands import band_of
from corsimtools.text.sampling import at_most

CORPORA = "ara-periodical fin-law hin-news kor-reviews rus-novels tha-government tur-law yor-news"
WORDS = 200_000


def audited(path):
    result = ct.audit(ct.scrambled(at_most(load(path), WORDS)), executor=ct.Executor(jobs=1))
    return {
        "corpus": corpus_name(path),
        "reliability": result.reliability,
        **{f"learnt, {row['model']}": row["learnt"] for row in result.models},
        "predicted": result.growth["learnt"],
        "best held-out score": max(row["held_out"] for row in result.models),
        "verdict": band_of(result.learnt).name,
        "shuffled": result.corpus["shuffled"],
    }


if __name__ == "__main__":
    paths = [path for path in all_files(arguments(__doc__).parse_args().data) if corpus_name(path) in CORPORA.split()]
    print_table(ct.Executor().map(audited, [(path,) for path in paths]))
