"""Pretrained vectors for a study, cut down to the words of its gold files."""

from dataclasses import replace

from corsimtools.base.files.sources import PathLike
from corsimtools.embeddings.formats import load_model, save_model
from corsimtools.evaluation.gold import all_entries, read_gold
from corsimtools.study.pipeline.params import Params
from corsimtools.study.pipeline.plan import gold_files
from corsimtools.text.normalization import Normalization, language_code


def keep_needed_vectors(params: Params, path: str, normalization: Normalization, output: PathLike | None) -> None:
    lang = next(lang for lang in params.languages if language_code(lang) == normalization.lang)
    model = load_model(
        path, normalization, all_entries([read_gold(file) for file in gold_files(params, lang).values()])
    )
    save_model(replace(model, subwords=None), output)
