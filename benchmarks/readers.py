"""Time each reader on the same text at the usual size and at ten times that, and on input that invites quadratic time.

Times are CPU seconds for the reader alone, without starting Python or finding words. Memory is the process's peak.
"""

import csv
import io
import json
import os
import subprocess
import sys
import tarfile
import zipfile
from html import escape
from itertools import chain, islice
from pathlib import Path

from common import arguments, print_table

from corsimtools.base.files.reading import read_text, split_lines

USUAL_WORDS = 400_000
LINES_IN_A_DOCUMENT = 50
# The peak comes from /proc, since getrusage would give the parent's if that were higher.
READ = """
import sys, time
from corsimtools.base.errors import CorsimError
from corsimtools.text.formats import Account, FormatOptions, read_documents
start, account = time.process_time(), Account()
try:
    for document in read_documents(sys.argv[1], FormatOptions(), account):
        sum(map(len, document.text))
except CorsimError:
    account.formats["refused"] = 1
peak = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time() - start, int(peak) / 1024, *account.formats)
"""


def each(template, items):
    return "".join(template.format(item, n=number) for number, item in enumerate(items, 1))


def marked_up(document, line, word=None, start="", end="", quote=escape):
    """A maker of files, from templates for a document, a line and perhaps a word."""

    def make(documents):
        def words(text):
            return each(word, quote(text).split()) if word else quote(text)

        return start + each(document, (each(line, map(words, lines)) for lines in documents)) + end

    return make


def records(documents):
    return [
        {"id": f"{n}.{m}", "year": 1900 + n % 100, "text": text}
        for n, lines in enumerate(documents)
        for m, text in enumerate(lines)
    ]


def as_csv(documents):
    table = io.StringIO()
    writer = csv.DictWriter(table, ["id", "year", "text"])
    writer.writeheader()
    writer.writerows(records(documents))
    return table.getvalue()


def as_xlsx(documents):
    import openpyxl

    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["id", "year", "text"])
    for record in records(documents):
        sheet.append(list(record.values()))
    book.save(data)
    return data.getvalue()


def as_parquet(documents):
    import pyarrow.parquet

    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records(documents)), data)
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def as_files(documents):
    return {f"{number}.txt": "\n".join(lines).encode() for number, lines in enumerate(documents)}


def as_tar(documents):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in as_files(documents).items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def as_elan(documents):
    lines = [escape(line) for lines in documents for line in lines]
    slots = each('<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}"/>', lines)
    annotation = '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{n}" TIME_SLOT_REF1="t{n}">'
    annotation += "<ANNOTATION_VALUE>{}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n"
    tier = f'<TIER TIER_ID="A">{each(annotation, lines)}</TIER>'
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{tier}</ANNOTATION_DOCUMENT>"


def wiki_page(text):
    return f"<mediawiki><page><ns>0</ns><revision><text>{escape(text)}</text></revision></page></mediawiki>"


word_document = marked_up("{}", "<p><r><t>{}</t></r></p>", start="<document>", end="</document>")
WIKI_PAGE = "<page><title>{n}</title><ns>0</ns><revision><text>{}</text></revision></page>"
TEI = {"start": "<teiCorpus>", "end": "</teiCorpus>"}
MAKERS = {
    "text": marked_up("{}", "{}\n", quote=str),
    "numbered": marked_up("{}", "{n}\t{}\n", quote=str),
    "kaldi": lambda documents: each("utt-{n} {}\n", chain.from_iterable(documents)),
    "icame": marked_up("{}", "A01 {n:04} {}\n", quote=str),
    "iwslt": marked_up("<url>{n}</url>\n<talkid>{n}</talkid>\n{}", "{}\n", quote=str),
    "csv": as_csv,
    "jsonl": lambda documents: each("{}\n", map(json.dumps, records(documents))),
    "json": lambda documents: json.dumps(records(documents)),
    "parquet": as_parquet,
    "xlsx": as_xlsx,
    "zip": lambda documents: zipped(as_files(documents)),
    "tar": as_tar,
    "docx": lambda documents: zipped({"word/document.xml": word_document(documents)}),
    "tei": marked_up("<TEI><text>{}</text></TEI>", "<p>{}<note>a note</note></p>\n", **TEI),
    "tei of words": marked_up("<TEI><text>{}</text></TEI>", "<s>{}</s>", '<w lemma="{0}">{0}</w>\n', **TEI),
    "xml": marked_up('<text id="{n}">{}</text>', "<p>{}</p>\n", start="<corpus>", end="</corpus>"),
    "doc": marked_up('<doc id="{n}">\n{}</doc>\n', "{}\n", quote=str),
    "html": marked_up("<div>{}</div>", "<p>{} <i>so</i>\n", start="<html>"),
    "mediawiki": marked_up(WIKI_PAGE, "{} [[a|b]] {{{{c|d}}}}\n", start="<mediawiki>", end="</mediawiki>"),
    "tmx": marked_up(
        "{}", '<tu><tuv xml:lang="en"><seg>{}</seg></tuv></tu>\n', start="<tmx><body>", end="</body></tmx>"
    ),
    "elan": as_elan,
    "conllu": marked_up("# newdoc id = {n}\n{}", "{}\n", "{n}\t{0}\t{0}\tX\t_\t_\t0\tdep\t_\t_\n", quote=str),
    "vertical": marked_up('<doc id="{n}">\n{}</doc>\n', "<s>\n{}</s>\n", "{0}\tX\t{0}\n"),
    "tagged": marked_up("{}", "{}\n", "{}_NN ", quote=str),
    "usfm": marked_up("\\c {n}\n\\p\n{}", "\\v {n} {} \\f + \\ft a note\\f*\n", start="\\id GEN\n", quote=str),
    "bible": marked_up('<chapter n="{n}">{}</chapter>', "<verse>{}</verse>\n", start="<osis>", end="</osis>"),
    "toolbox": marked_up("\\id {n}\n{}", "\\ref {n}\n\\tx {0}\n\\ft {0}\n", start="\\_sh v3.0\n", quote=str),
    "subtitles": marked_up("{}", "{n}\n00:00:01,000 --> 00:00:02,000\n<i>{}</i>\n\n", quote=str),
}
REPEATS = 47_000  # of a piece of three characters, in 140 KB
AWKWARD = {
    "html, unclosed `<b `": lambda n: "<html>" + "<b " * n,
    "html, unclosed `<b>`": lambda n: "<html>" + "<b>x</i>" * n,
    "doc, unclosed `<b `": lambda n: "<doc>\n" + "<b " * n + "\n</doc>",
    "doc, unclosed `<doc `": lambda n: "<doc>\n" + '<doc a="' * n + "\n</doc>",
    "csv, unclosed `<b `": lambda n: "id,text\n1," + "<b " * n,
    "tsv, unclosed quotes": lambda n: "id\ttext\n" + '1\t"a b\n' * n,
    "wiki, unclosed `<b `": lambda n: wiki_page("<b " * n),
    "wiki, unclosed `<ref>`": lambda n: wiki_page("<ref>a " * n),
    "wiki, unclosed brackets": lambda n: wiki_page("{{a|[[b|[http://c " * (n // 5)),
    "wiki, crossed brackets": lambda n: wiki_page("[http://a [[b]] " * (n // 5)),
    "wiki, unclosed headings": lambda n: wiki_page("=a " * n),
    "subtitles, unclosed `<b `": lambda n: "1\n00:00:01,000 --> 00:00:02,000\n" + "<b [{a" * n,
    "text, unclosed `<!--`": lambda n: "<!-- " * n,
    "text, one long token": lambda n: "#" + "a" * 3 * n,
}


def time_reading(path: Path, content: str | bytes) -> tuple[float, float, str]:
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    output = subprocess.check_output([sys.executable, "-c", READ, path], text=True, timeout=120)
    path.unlink()
    seconds, megabytes, *formats = output.split()
    return float(seconds), float(megabytes), formats[-1]


def compare(name: str, path: Path, usual: str | bytes, large: str | bytes) -> dict:
    (seconds, memory, _), (more_seconds, more_memory, read_as) = (time_reading(path, each) for each in (usual, large))
    times = {"seconds": seconds, "at ten times": more_seconds}
    return {"input": name, "read as": read_as, **times, "MB": round(memory), "MB at ten times": round(more_memory)}


def usual_documents(data: Path) -> list[list[str]]:
    path, lines, words = data / "corpora/eng/novels.txt.xz", [], 0
    for line in filter(str.strip, split_lines(read_text(path), path)):
        lines.append(line)
        if (words := words + len(line.split())) >= USUAL_WORDS:
            break
    unread = iter(lines)
    return list(iter(lambda: list(islice(unread, LINES_IN_A_DOCUMENT)), []))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", default="", help="the inputs whose names have one of these words, between commas")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    path, documents = options.work / f"corpus-{os.getpid()}", usual_documents(options.data)
    rows = []
    for makers, usual in ((MAKERS, documents), (AWKWARD, REPEATS)):
        for name, make in makers.items():
            if any(word in name for word in options.only.split(",")):
                rows.append(compare(name, path, make(usual), make(usual * 10)))
                print(rows[-1], file=sys.stderr)
    print_table(rows)


if __name__ == "__main__":
    main()
