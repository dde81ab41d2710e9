"""What a compact .bin saves in size, and what it costs words outside the vocabulary."""

import numpy as np
from claims_measuring import CORPORA
from common import arguments, load, print_table

from corsimtools.embeddings.formats import load_model
from corsimtools.embeddings.training import train
from corsimtools.evaluation.overlap import agreement, neighbourhoods
from corsimtools.text.sampling import Sampler

_WORDS, _UNSEEN = 100_000, 500


def main() -> None:
    args, rows = arguments(__doc__).parse_args(), []
    for lang in ("deu", "fin", "ara", "tha"):
        sample, other = Sampler(load(args.data / CORPORA[lang][0])).disjoint([_WORDS] * 2)
        model, path = train(sample), args.work / "compact.bin"
        model.save(path, compact=True)
        unseen = [word for at in other.commonest() if (word := other.types[at]) not in model.index][:_UNSEEN]
        kept = np.nanmean(agreement(neighbourhoods(model, unseen), neighbourhoods(load_model(path), unseen)))
        rows.append({"lang": lang, "words": len(model), "MB": path.stat().st_size / 1e6, "neighbours kept": kept})
    print_table(rows)


if __name__ == "__main__":
    main()
