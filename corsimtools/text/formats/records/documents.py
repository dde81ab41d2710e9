"""Records as documents: one field is the text, and the others are the document's fields."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from corsimtools.base.tables.sheets import column_key
from corsimtools.text.documents import Document
from corsimtools.text.fields import field_given
from corsimtools.text.formats.annotated.word_tags import find_tagging
from corsimtools.text.formats.cells import is_code
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.records.fields import Record, find_text_field, text_name
from corsimtools.text.formats.records.tokens import find_token_table
from corsimtools.text.formats.scraps import without_html

LONGEST_FIELD = 1000  # characters; a longer value is another text, which no one selects or groups by
_SAMPLE_RECORDS = 200
_LONGEST_SEARCH = 20_000  # records in which to look for a first one with text
_SAMPLE_CHARACTERS = 1 << 24
_ID_NAMES = ("id", "docid", "idstr", "textid", "documentid", "tweetid", "sentid", "sentenceid")
_MISSING = frozenset(("NA", "NaN", "nan", "N/A", "NULL", "null", "None", "#N/A", "\\N"))  # as programs write it
_MISSING |= {"[deleted]", "[removed]"}  # as Reddit does
# Where Twitter keeps the whole of a text that it has cut short, the fullest first.
_WHOLE_TWEETS = tuple(
    tweet + name for tweet in ("retweeted_status.", "") for name in ("extended_tweet.full_text", "full_text", "text")
)


def record_documents(file: CorpusFile, records: Iterator[Record], kind: str) -> Iterator[Document]:
    """`kind` is `column` if every record has the same ones, and otherwise `field`."""
    sample = _sample(records, file.options.text_field, _LONGEST_SEARCH if kind == "field" else _SAMPLE_RECORDS)
    if not sample:
        return
    names = _names(sample)
    if tokens := find_token_table(names, sample):
        chosen = file.field_among(kind, names) if file.options.text_field else tokens.word
        records = tokens.records(chain(sample, records), sample, chosen)
        sample = list(islice(records, _SAMPLE_RECORDS))
    else:
        chosen = find_text_field(file, names, sample[-_SAMPLE_RECORDS:], kind)
    yield from _documents(file, sample, records, chosen, kind)


def _documents(
    file: CorpusFile, sample: list[Record], rest: Iterator[Record], chosen: str, kind: str
) -> Iterator[Document]:
    names = _names(sample)
    id_name = _id_field([name for name in names if name != chosen], sample)
    is_a_choice = len(names) > 1 and set(names) != {"id", "text"}
    tagging = find_tagging("\n".join(record.get(chosen, "") for record in sample))
    for number, record in enumerate(chain(sample, rest), 1):
        name = chosen if file.options.text_field else _fullest(record, chosen)
        text = record.get(name, "")
        if text in _MISSING or not text.strip():
            file.account.leave_out("record", "with no text")
            text = ""
        elif is_a_choice:
            file.account.choose(f"{kind} {name}" if name.isdecimal() else f"the {kind} '{name}'", "record")
        if "\n" not in text:
            text = text.replace("\\n", "\n")  # as MADLAD-400 and database exports write a line end
        if tagging:
            text, tokens = tagging.column(text, 0)
            file.account.leave_out("tag", count=tokens)
        fields = {key: value for key, value in record.items() if key != name and len(value) <= LONGEST_FIELD}
        yield Document(fields.pop(id_name, "") or f"{file.name}:{number}", fields, [without_html(text) + "\n"])


def _names(records: list[Record]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(records)))


def _sample(records: Iterable[Record], given: str | None, most: int) -> list[Record]:
    """The first records, and more while none of them has had a field for text."""
    sample: list[Record] = []
    names: set[str] = set()
    characters, has_text = 0, False
    for record in records:
        sample.append(record)
        characters += sum(map(len, record.values()))
        if not has_text and (new := [name for name in record if name not in names]):
            names.update(new)
            has_text = bool(field_given(given, list(record)) if given else any(map(text_name, new)))
        if len(sample) >= (_SAMPLE_RECORDS if has_text else most) or characters > _SAMPLE_CHARACTERS:
            break
    return sample


def _id_field(names: list[str], sample: list[Record]) -> str:
    """Without a header it is the first column, if that has a different code in each row."""
    if names[:1] == ["1"] and len({record["1"] for record in sample if is_code(record.get("1", ""))}) == len(sample):
        return "1"
    return next((name for key in _ID_NAMES for name in names if column_key(name) == key), "")


def _fullest(record: Record, chosen: str) -> str:
    """A record without the chosen field may use another."""
    if chosen in ("text", "full_text"):
        for name in _WHOLE_TWEETS:
            if record.get(name):
                return name
    if chosen in record:
        return chosen
    return next((name for name in record if "." not in name and text_name(name)), chosen)
