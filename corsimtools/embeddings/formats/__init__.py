"""Model files. They are written as their extension says, and read as their content says."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.reading import open_bytes
from corsimtools.base.files.sources import STDIN, PathLike, Source, extension, label, name_sources
from corsimtools.base.files.writing import open_output
from corsimtools.embeddings.formats import fasttext, native, word2vec
from corsimtools.embeddings.matrices import is_sparse
from corsimtools.embeddings.model import Model
from corsimtools.embeddings.settings import MAX_DIM
from corsimtools.text.normalization import Normalization
from corsimtools.text.spelling.tokenizer import Tokenizer

_WRITERS = {".vec": word2vec.write, ".bin": fasttext.write}


def save_model(model: Model, path: PathLike | None) -> None:
    """`.vec` is word2vec text, `.bin` is fastText's format, and all else is our own. None is standard output."""
    write = _WRITERS.get(extension(path or STDIN), native.write)
    if write is not native.write and is_sparse(model.vectors) and len(model.words) > MAX_DIM:
        raise CorsimError(
            f"{path}: PPMI over {len(model.words):,} words is too wide for a dense file (limit {MAX_DIM:,}); "
            "save it as .emb, or use --model svd"
        )
    with open_output(path) as file:
        write(model, file)


def load_model(
    source: PathLike | Source, normalization: Normalization | None = None, only: Sequence[str] | None = None
) -> Model:
    """Read any model. Ours record their normalisation; a foreign one is looked up with the one given.

    With `only`, a foreign text or word2vec file keeps just the rows that these entries need.
    """
    name, path = name_sources([source])[0]
    normalization = normalization or Normalization()
    with open_bytes(path) as stream:
        head = stream.peek(16)
        if head.startswith(native.MAGIC):
            model = native.read(stream, label(path))
            return model if (name, path) == ("stdin", STDIN) else replace(model, name=name)
        read = fasttext.read if head.startswith(fasttext.MAGIC) else word2vec.read
        model = read(stream, label(path), _wanted(only, normalization))
    return replace(model, name=name, normalization=normalization)


def _wanted(entries: Sequence[str] | None, normalization: Normalization) -> Callable[[list[str]], Sequence[int]]:
    """A function that says which of some words to keep."""
    if entries is None:
        return lambda words: range(len(words))
    tokenizer = Tokenizer(normalization)
    needed = {*entries, *(word for words in tokenizer.entries(entries) for word in words)}
    return lambda words: [
        at for at, spelt in enumerate(tokenizer.respell(words)) if spelt in needed or words[at] in needed
    ]
