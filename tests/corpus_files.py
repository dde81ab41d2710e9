"""One small text in every format that we read: two sentences, "Рожь oat" and "Corn x grows"."""

import io
import json
import tarfile
import zipfile

from corsimtools.text.formats import FormatOptions, read_documents
from corsimtools.text.reader import Reading, normalized_text

LINES = ["рожь oat", "corn x grows"]
SENTENCES = ["Рожь, oat.", "Corn “x” grows"]


def read(path, **options):
    """The lines that are not empty, as the tools see them."""
    text = "".join(normalized_text(path, Reading().with_options(**options)))
    return [line for line in text.splitlines() if line]


def documents(path, **options):
    found = read_documents(path, FormatOptions(**options))
    return [(each.id, dict(each.fields), " ".join("".join(each.text).split())) for each in found]


def conllu(*rows):
    """Each row is an id, a form and a lemma; or a comment; or empty."""
    return "".join(
        "\t".join([*row.split(), "NOUN", *"______"]) + "\n" if row[:1].isdigit() else row + "\n" for row in rows
    )


def elan(*tiers):
    """Each tier is its attributes and its annotations: a start and a text, or the id of a parent and a text."""
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{time}" TIME_VALUE="{time}"/>' for time in range(10))
    parts = []
    for number, (attributes, *annotations) in enumerate(tiers):
        parts.append(f"<TIER {attributes}>")
        for place, (anchor, text) in enumerate(annotations):
            kind, link = ("REF", "ANNOTATION_REF=") if isinstance(anchor, str) else ("ALIGNABLE", "TIME_SLOT_REF1=")
            target = anchor if isinstance(anchor, str) else f"t{anchor}"
            parts.append(
                f'<ANNOTATION><{kind}_ANNOTATION ANNOTATION_ID="{number}.{place}" {link}"{target}">'
                f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{kind}_ANNOTATION></ANNOTATION>"
            )
        parts.append("</TIER>")
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{''.join(parts)}</ANNOTATION_DOCUMENT>"


def tei(body, header="<fileDesc><titleStmt><title>No</title></titleStmt></fileDesc>"):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader>'
        f"<text><body>{body}</body></text></TEI>"
    )


def dump(wikitext):
    return f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Site</sitename>
<namespaces><namespace key="14">Ẹ̀ka</namespace><namespace key="100">Portal</namespace></namespaces></siteinfo>
<page><title>T</title><ns>0</ns><id>7</id><revision><id>1</id>
<text>{wikitext.replace("&", "&amp;").replace("<", "&lt;")}</text></revision></page>
<page><title>R</title><ns>0</ns><redirect title="T"/><revision><text>#REDIRECT [[T]]</text></revision></page>
<page><title>Talk:T</title><ns>1</ns><revision><text>chatter</text></revision></page></mediawiki>"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def workbook(**sheets):
    import openpyxl

    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def parquet(**columns):
    import pyarrow
    import pyarrow.parquet

    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), data)
    return data.getvalue()


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


EXAMPLES = {
    "docx": docx("".join(f"<w:p><w:r><w:t>{sentence}</w:t></w:r></w:p>" for sentence in SENTENCES)),
    "xlsx": workbook(posts=[["id", "text"], *enumerate(SENTENCES)]),
    "zip": zipped({"c/2.txt": SENTENCES[1], "c/1.txt": SENTENCES[0], "__MACOSX/c/._1.txt": "no"}),
    "tar": tarred({"./2.txt": SENTENCES[1], "./1.txt": SENTENCES[0]}),
    "parquet": parquet(id=[1, 2], text=SENTENCES),
    "mediawiki": dump(
        "{{Infobox|a={{b}}}}'''Рожь''', [[Grain|oat]].<ref>cite</ref>\n== Corn [https://a.org x] grows ==\n"
        '{| class="wikitable"\n| cell\n|}[[File:A.jpg|thumb|a [https://a.org b]]] [[Ẹ̀ka:Plants|key]] [[fr:Seigle]]'
    ),
    "elan": elan(
        ('TIER_ID="B"', (2, SENTENCES[1])),
        ('TIER_ID="A"', (1, SENTENCES[0])),
        ('TIER_ID="English" PARENT_REF="A"', ("1.0", "rye and oats")),
    ),
    "tmx": '<tmx version="1.4"><header/><body>'
    + "".join(f'<tu><tuv xml:lang="en"><seg>{sentence}</seg></tuv></tu>' for sentence in SENTENCES)
    + "</body></tmx>",
    "tei": tei("<p>Рожь,<note>no</note>\n oat.</p><l>Corn <choice><sic>y</sic><corr>x</corr></choice> grows</l>"),
    "bible": '<osis><osisText><header>No</header><div type="book" osisID="Gen"><chapter osisID="Gen.1">'
    "<title>No</title><verse>Рожь,<note>no</note> oat.</verse><verse>Corn x grows</verse></chapter></div>"
    "</osisText></osis>",
    "verses": "GEN 1:1 Рожь, oat.\nGEN 1:2 Corn x grows\nGEN 1:3\n",
    "html": "<!doctype html><title>No</title><p>Рожь, <b>o</b>at.<script>no()</script><p>Corn &amp; x grows",
    "jsonl": "".join(json.dumps({"id": "seven", "Text": sentence}) + "\n" for sentence in SENTENCES),
    "json": json.dumps([{"content": sentence} for sentence in SENTENCES], indent=2),
    "conllu": conllu(
        *("# sent_id = 1", "1 Рожь r", "2 oat o", ""),
        *("1-2 Corn _", "1 co c", "2 rn n", "3 x x", "3.1 gone g", "4 grows grow"),
    ),
    "subtitles": "1\n00:00:01,000 --> 00:00:03,500\n<i>Рожь, oat.</i>\n\n"
    "2\n00:00:04,000 --> 00:00:05,000\nCorn x\ngrows\n",
    "usfm": "\\id GEN An English remark\n\\c 1\n\\s No\n\\p\n\\v 1 Рожь,\\f + \\ft no\\f* oat.\n"
    "\\v 2 Corn\n\\q1 x grows\n",
    "toolbox": "\\_sh v3.0  400  Text\n\\ref 1\n\\tx Рожь oat\n\\ge rye no\n"
    "\\ref 2\n\\tx Corn\nx\n\\ge no\n\n\\tx grows\n",
    "iwslt": "<url>http://example.org/7</url>\n<talkid>7</talkid>\n<title>No</title>\nРожь, oat.\nCorn x grows\n",
    "icame": "A01 0010    Рожь, oat.\nA01 0020 Corn x grows\nA01 0030\n",
    "interlinear": "Рожь\toat\nno.PL\tno\n'No'\n\nCorn\tx\tgrows\nno\tno\tno-3SG\n'No'\n",
    "kaldi": "ann-0001 Рожь oat\nann-0002 Corn x grows\nann-0003\n",
    "numbered": "1\tРожь, oat.\n2\tCorn x grows\n",
    "vertical": '<doc id="a">\n<s>\nРожь\tN\tрожь\noat\tN\toat\n</s>\n'
    "<s>\nCorn\tN\tcorn\nx\tX\tx\ngrows\tV\tgrow\n</s>\n</doc>\n",
    "doc": '<doc id="1" title="No">\nРожь & oat.\n</doc>\n<doc id="2">\nCorn < x grows\n</doc>\n',
    "xml": '<?xml version="1.0"?><news><story><url>no</url><lead>Рожь, oat.</lead>'
    "<b1>Corn <q>x</q> grows</b1></story></news>",
    "csv": 'id,text,label\n1,"Рожь, oat.",good\n2,"Corn ""x"" grows",bad\n',
    "tagged": "Рожь_NN ,_, oat_NN ._.\nCorn_NN x_SYM grows_VBZ\n",
    "text": "\n".join(SENTENCES),
}
