"""Files that are not text, known by their first bytes, so that each is refused by its name."""

import re

from corsimtools.base.errors import CorsimError

_EXPORT = "export it as plain text first"
_UNPACK = "unpack it first"
_AS_TABLE = "save its table as CSV, JSON Lines or Parquet"
_WRONG_FILE = "is it the right file?"
_SIGNATURES = (
    (rb"%PDF-", "a PDF", "extract its text first, as with pdftotext"),
    (rb"\{\\rtf", "an RTF document", _EXPORT),
    (rb"\xd0\xcf\x11\xe0", "an old or encrypted Word or Excel file", "save it as .docx or .xlsx, with no password"),
    (rb"PK\x03\x04", "a Word, Excel or zip file", "give a file of plain text here"),
    (rb"PAR1[\0-\x1f]", "a Parquet file", "give a file of plain text here"),
    (rb"7z\xbc\xaf", "a 7-Zip archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (rb'\x04"M\x18|\x1f\x9d|LZIP\x01|\x5d\0\0', "compressed with LZ4, compress, lzip or LZMA", _UNPACK),
    (rb"SQLite format 3\0", "an SQLite database", _AS_TABLE),
    (rb"ARROW1\0|FEA1\0|\xff\xff\xff\xff", "an Arrow or Feather file", _AS_TABLE),
    (rb"RD[AX][23]\n|X\n\0\0\0", "an R data file", _AS_TABLE),
    (rb"\$FL[23]@|<stata_dta>", "an SPSS or Stata file", _AS_TABLE),
    (rb"\x80[\x02-\x05]", "a Python pickle", _AS_TABLE),
    (rb"\x93NUMPY|\x89HDF", "a NumPy or HDF5 file", _WRONG_FILE),
    (rb"\x89CORSIM|\xba\x16O/", "a model", _WRONG_FILE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|AT&TFORM", "an image", _WRONG_FILE),
    (rb"RIFF....(WAVE|AVI |WEBP)|ID3[\x02-\x04]|OggS\0|fLaC|\0...ftyp", "a recording", _WRONG_FILE),
)
_ANY_SIGNATURE = re.compile(b"|".join(signature for signature, _, _ in _SIGNATURES), re.DOTALL)
_SAMPLE = 8192  # characters
_CHARACTERS_PER_CONTROL = 200  # random bytes have a control character in every 28, and text has hardly any


class Unreadable(CorsimError):
    """A file of a kind that we do not read. In a folder of files that we do read, it is left out."""

    def __init__(self, where: str, kind: str = "", advice: str = "") -> None:
        super().__init__(f"{where}: is {kind}; {advice}" if kind else where)  # which is how a pickle rebuilds it
        self.kind = kind


def refuse_binary(head: bytes, text: str, where: str) -> None:
    """`text` is the head, decoded."""
    if _ANY_SIGNATURE.match(head):
        kind, advice = next(rest for signature, *rest in _SIGNATURES if re.match(signature, head, re.DOTALL))
        raise Unreadable(where, kind, advice)
    sample = text[:_SAMPLE]
    if len(re.findall("[\0-\x08]", sample)) > max(1, len(sample) // _CHARACTERS_PER_CONTROL):
        advice = "if it is UTF-16 text, save it as UTF-8 (corpora also take --encoding utf-16)"
        raise Unreadable(where, "a binary file", advice)
