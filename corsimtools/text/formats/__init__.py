"""The kinds of corpus file, with a reader for each. The table of them is in table.py.

Patterns here write `(?>(...)*)` for `(...)*+`, which early releases of Python 3.11 match wrongly.
"""

from collections.abc import Iterator

from corsimtools.base.files.sources import PathLike, label
from corsimtools.text.documents import Document
from corsimtools.text.formats.account import Account
from corsimtools.text.formats.options import FormatOptions

__all__ = ["Account", "FormatOptions", "read_documents"]


def read_documents(path: PathLike, options: FormatOptions, account: Account | None = None) -> Iterator[Document]:
    """The documents of a file, a folder, an archive, or `-` for standard input.

    What the readers chose and left out goes into `account` if there is one, and otherwise into one remark.
    """
    from corsimtools.text.formats.folders import read_path

    if account is not None:
        yield from read_path(path, options, account)
        return
    account = Account()
    try:
        yield from read_path(path, options, account)
    except GeneratorExit:  # the caller has had enough, and should still hear of what it had
        account.remark(label(path))
        raise
    account.remark(label(path))
