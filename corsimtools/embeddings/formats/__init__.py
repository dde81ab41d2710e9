"""Model files. They are written as their extension says, and read as their content says."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from corsimtools.base.errors import CorsimError, remark, wrong_type
from corsimtools.base.files.reading import open_bytes
from corsimtools.base.files.sources import STDIN, PathLike, Source, extension, label, name_sources
from corsimtools.base.files.writing import open_output
from corsimtools.base.hashing import fingerprint
from corsimtools.embeddings.formats import fasttext, native, word2vec
from corsimtools.embeddings.formats.common import check_width
from corsimtools.embeddings.formats.compact import compacted
from corsimtools.embeddings.formats.gensim import is_gensim
from corsimtools.embeddings.formats.sidecar import read_sidecar, sidecar_path, write_sidecar
from corsimtools.embeddings.lexicon import KeyFilter
from corsimtools.embeddings.model import Model
from corsimtools.text.normalization import Normalization

ModelLike = Model | PathLike | Source | Any  # or gensim's vectors, which have no type that is always there to name
_FOREIGN_WRITERS = {".vec": word2vec.write, ".bin": fasttext.write}
_MODEL_KINDS = "a Model, the path of a model's file, or gensim's vectors"


def is_native(path: PathLike | None) -> bool:
    """Whether a model saved there has our own format, the only one that holds settings and resamples."""
    return extension(path or STDIN) not in _FOREIGN_WRITERS


def save_model(model: Model, path: PathLike | None, compact: bool = False) -> None:
    """`.vec` is word2vec text, `.bin` is fastText's format, and all else is our own. None is standard output.

    A `compact` .bin has the same vectors for the model's words, and rougher ones for words outside its vocabulary.
    """
    if path is not None and not isinstance(path, str | os.PathLike):
        raise wrong_type(path, "a file's path")
    if compact and extension(path or STDIN) != ".bin":
        raise CorsimError("--compact makes a smaller fastText file; give -o FILE.bin, or leave it out")
    if any("\n" in word for word in model.words):
        raise CorsimError(f"{model.name}: has a word with a line end in it, which no format holds; take it out")
    if path is None or is_native(path):
        with open_output(path) as file:
            native.write(model, file)
        return
    check_width(model, label(path))
    if compact and model.subwords:
        model = replace(model, subwords=compacted(model.subwords, model.words))
    with open_output(path) as file:
        _FOREIGN_WRITERS[extension(path)](model, file)
    write_sidecar(model, path)
    if model.resamples:
        remark(f"{path}: has no room for the resamples; keep an .emb file for `neighbors` and `associate`")


def load_model(
    source: PathLike | Source, normalization: Normalization | None = None, only: Sequence[str] | None = None
) -> Model:
    """Read any model. Those that we saved record their normalisation; a foreign one is looked up with the one given.

    With `only`, a foreign file keeps just the rows that these entries need.
    """
    if not is_path(source):
        raise wrong_type(source, "the path of a model's file")
    name, path = name_sources([source])[0]
    normalization = normalization or Normalization()
    with open_bytes(path) as stream:
        head = stream.peek(len(native.MAGIC))
        if head.startswith(native.MAGIC):
            model = native.read(stream, label(path))
            return model if (name, path) == ("stdin", STDIN) else replace(model, name=name)
        read = fasttext.read if head.startswith(fasttext.MAGIC) else word2vec.read
        sidecar = read_sidecar(path)
        model = read(stream, label(path), None if only is None or sidecar else KeyFilter(only, normalization))
    if sidecar and sidecar.words == fingerprint(model.words):
        normalization = sidecar.normalization
    elif sidecar:
        remark(f"{sidecar_path(path)}: was written for another model, so it is ignored")
    return replace(model, name=name, normalization=normalization)


def convert(
    model: ModelLike, output: PathLike | None, compact: bool = False, normalization: Normalization | None = None
) -> None:
    """Save a model in the format that the output's extension names."""
    suffix = extension(output or STDIN)
    if suffix and suffix != ".emb" and is_native(output):
        raise CorsimError(f"{output}: {suffix} is not a format that models are written in; use .emb, .vec or .bin")
    save_model(as_model(model, normalization), output, compact)


def as_model(model: ModelLike, normalization: Normalization | None = None, only: Sequence[str] | None = None) -> Model:
    """A Model as it is, or one from a file or from gensim."""
    if isinstance(model, Model):
        return model
    if is_path(model):
        return load_model(model, normalization, only)
    if is_gensim(model):
        return Model.from_gensim(model, normalization=normalization)
    raise wrong_type(model, _MODEL_KINDS)


def as_models(
    models: ModelLike | Iterable[ModelLike],
    normalization: Normalization | None = None,
    only: Sequence[str] | None = None,
) -> list[Model]:
    """One model or many, each with a name of its own. A mapping gives the names."""
    if isinstance(models, Mapping):
        return [replace(as_model(model, normalization, only), name=str(name)) for name, model in models.items()]
    single = isinstance(models, Model) or is_path(models) or is_gensim(models) or not _is_collection(models)
    given: list[Any] = [models] if single else list(models)  # type: ignore[arg-type]
    if not given:
        raise CorsimError("no model; give at least one")
    paths = [model for model in given if is_path(model)]
    sources = iter(name_sources(paths) if paths else [])
    named: dict[str, Model] = {}
    for each in given:
        model = as_model(next(sources) if is_path(each) else each, normalization, only)
        while model.name in named:
            model = replace(model, name=f"{model.name}+")
        named[model.name] = model
    return list(named.values())


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike | Source)


def _is_collection(value: object) -> bool:
    """An array or a data frame can be looped over too, but an error should name it, and not its first row."""
    return isinstance(value, Iterable) and not hasattr(value, "shape")
