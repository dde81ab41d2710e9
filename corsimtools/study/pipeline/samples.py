"""The nested and held-out samples that the first paper's experiments take from a corpus."""

import json
from collections.abc import Sequence
from pathlib import Path

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.sources import PathLike
from corsimtools.base.files.writing import write_text
from corsimtools.study.pipeline.inputs import save_corpus
from corsimtools.study.pipeline.params import Params
from corsimtools.study.pipeline.sizes import Sizes
from corsimtools.text.corpus import read_corpora
from corsimtools.text.sampling import Sampler

HELD_OUT = "held-out"
MANIFEST = "corpora.json"


def sample_name(corpus: str, size: int | str) -> str:
    return f"{corpus}-{size}"


def draw_samples(texts: Sequence[str], params: Params, lang: str, seed: int, folder: PathLike) -> None:
    """Write the samples that each normalised text has room for, and a description of the texts."""
    sizes, manifest = params.sizes(lang), {}
    is_alone = len(params.names("corpora", lang)) == len(texts) == 1
    for corpus in read_corpora(texts, normalize=False):
        sampler = Sampler(corpus, seed)
        nested = _nested_sizes(corpus.name, len(corpus), sizes)
        if is_alone and len(nested) < 2:
            raise CorsimError(f"{corpus.name}: as {lang}'s only corpus, it needs two nested sizes that it has room for")
        for sample in sampler.nested(nested):
            save_corpus(sample, Path(folder, "nested"), sample_name(corpus.name, len(sample)))
        apart = [sizes.nested[-1], sizes.held_out]
        if sampler.fits(apart):
            _, held_out = sampler.disjoint(apart)
            save_corpus(held_out, Path(folder, HELD_OUT), sample_name(corpus.name, HELD_OUT))
        manifest[corpus.name] = {"words": len(corpus), "documents": len(corpus.documents), "unit": sampler.units.name}
    write_text(Path(folder, MANIFEST), json.dumps(manifest, indent=1, ensure_ascii=False) + "\n")


def _nested_sizes(name: str, words: int, sizes: Sizes) -> list[int]:
    """Those that fit, largest first. A corpus with room for none is its own sample, which nothing is compared with."""
    if words < sizes.nested[-1]:
        remark(f"{name}: has {words:,} words, so it is left out of the comparisons at larger sizes")
    return [size for size in reversed(sizes.nested) if size <= words] or [words]
