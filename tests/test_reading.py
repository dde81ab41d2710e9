import bz2
import gzip
import json
import lzma

import pytest
from xopen import xopen

from corsimtools.base.errors import CorsimError
from corsimtools.base.files.sources import name_sources
from corsimtools.text.reader import Reading, normalized_text
from corsimtools.text.wordlists import format_word_list, parse_word_list

TEXT = "Рожь, oat.\nCorn “x” grows\n"
CLEAN = "рожь oat\ncorn x grows\n"
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Site</sitename>
<namespaces><namespace key="14">Ẹ̀ka</namespace></namespaces></siteinfo>
<page><title>T</title><ns>0</ns><revision><id>1</id>
<text>{{Infobox|a=b}}'''Рожь''', [[Grain|oat]].&lt;ref&gt;cite&lt;/ref&gt;
== Corn [https://a.org x] grows ==
{| class="wikitable"
| cell
|}[[File:A.jpg|thumb|caption]] [[Ẹ̀ka:Plants]] [[fr:Seigle]] __NOTOC__</text></revision></page>
<page><title>R</title><ns>0</ns><redirect title="T"/><revision><text>#REDIRECT [[T]]</text></revision></page>
<page><title>Talk:T</title><ns>1</ns><revision><text>chatter</text></revision></page></mediawiki>"""


def conllu_row(index, form):
    return "\t".join([index, form, "lemma", "NOUN", *"______"]) + "\n"


CONLLU = "# sent_id = 1\n" + "".join(
    conllu_row(*row.split()) if row else "\n"
    for row in ["1 Рожь", "2 oat", "", "1-2 Corn", "1 co", "2 rn", "3 x", "3.1 gone", "4 grows"]
)


def read(path, **options):
    return "".join(normalized_text(path, Reading(**options)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.gz", gzip.compress(TEXT.encode())),
        ("a.bz2", bz2.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode())),
        ("no-extension", gzip.compress(TEXT.encode())),
        ("crlf.txt", TEXT.replace("\n", "\r\n")),
        ("cr.txt", TEXT.replace("\n", "\r")),
        ("unended.txt", TEXT.strip()),
        ("bom.txt", TEXT.encode("utf-8-sig")),
        ("utf16.txt", TEXT.encode("utf-16")),
        ("a.jsonl", "".join(json.dumps({"id": "seven", "Text": line}) + "\n" for line in TEXT.splitlines())),
        ("a.json", json.dumps([{"content": line} for line in TEXT.splitlines()], indent=2)),
        ("a.csv", 'id,text,label\n1,"Рожь, oat.",good\n2,"Corn ""x"" grows",bad\n'),
        ("scraped.csv", "text\n<b>Рожь</b>&nbsp;oat<br />Corn x grows\n"),
        ("table.txt", 'id,text\n1,"Рожь, oat.\nCorn x grows"\n'),
        ("titled.csv", "My corpus\n\nID;TEXT\n1;Рожь, oat.\n\n2;Corn x grows\n"),
        ("a.tsv", 'text\tlabel\n"Рожь, oat.\tgood\n"Corn" x grows\tbad\n'),
        ("leipzig.txt", "1\tРожь, oat.\n2\tCorn x grows\n"),
        ("treebank", CONLLU),
        ("dump.xml", DUMP),
        (
            "a.html",
            "<!doctype html><head><title>No</title></head><p>Рожь, <b>o</b>at.<script>no()</script><p>Corn "
            "&amp; x grows",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_every_kind_of_corpus_gives_the_same_words(write, name, content):
    assert [line for line in read(write(content, name)).splitlines() if line] == CLEAN.splitlines()


def test_zstd_and_folders(write, tmp_path):
    write("Рожь oat", "corpus/1.txt")
    write(b"\0\1", "corpus/.DS_Store")
    with xopen(write("", "corpus/sub/2.zst"), "w") as file:
        file.write("corn x grows")
    assert read(tmp_path / "corpus") == CLEAN


def test_a_line_for_a_line(write):
    assert read(write("\nRye\n\n...\n\noat\n")) == "\nrye\n\n\n\noat\n"


def test_prose_that_starts_like_a_header_is_prose(write):
    assert read(write("Text, she said, is all there is.\nNo, he said, it is not.\n")).startswith("text she said")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Рожь и овёс растут".encode("cp1251"), "--encoding"),
        ("a.txt", ("La forêt près de la rivière est très belle en été. " * 9).encode("latin1"), "--encoding"),
        ("a.txt", b"%PDF-1.7\nabc", "PDF"),
        ("a.docx", b"PK\x03\x04\0\0", "cut off"),
        ("a.txt", "rye oat".encode("utf-16-le"), "binary"),
        ("a.txt", " \n...\n", "empty"),
        ("a.gz", gzip.compress(TEXT.encode() * 99)[:-9], "cut off"),
        ("a.xz", lzma.compress(TEXT.encode() * 99)[:-9], "cut off"),
        ("a.xml", DUMP[:-30], "cut off"),
        ("a.jsonl", '{"text": "rye"}\n{"text": "o', "line 2"),
        ("a.jsonl", '{"id": 1, "words": "rye"}\n', "id, words.*--text-field"),
        ("a.csv", "id,words\n1,rye\n", "id, words.*--text-field"),
        ("a.csv", 'id,text\n1,"rye\n2,oat\n', "quote"),
        ("a.csv", "text,label\nrye, oat,good\n", "row 2"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_bad_corpora_are_refused_with_their_cause(write, name, content, message):
    with pytest.raises(CorsimError, match=message):
        read(write(content, name))


def test_options_settle_what_is_ambiguous(write):
    assert read(write(TEXT.encode("cp1251")), encoding="windows-1251") == CLEAN
    assert read(write("id,words\n1,rye\n", "a.csv"), text_field="words") == "rye\n"
    assert read(write("rye,oat\n", "a.csv"), format="text") == "rye oat\n"


def test_a_crawl_loses_only_its_damaged_words(write, remarks):
    assert read(write(TEXT.encode() * 50 + b"good b\xffad \xe0\xa4 end\n")) == CLEAN * 50 + "good end\n"
    assert "dropped 2 words" in remarks.text


@pytest.mark.parametrize(
    "text",
    [
        "rye\noat\nnull\n",
        "Word\r\nrye\r\n\r\noat \r\nnull",
        "# mine\nrye\t9\noat\t5\nnull\t1\n",
        "rye, oat, null\n",
        "My list\n\nrank;word\n1;rye\n2;oat\n3;null\n",
    ],
)
def test_word_lists(text):
    assert parse_word_list(text.replace("\r", ""), "list") == ["rye", "oat", "null"]


@pytest.mark.parametrize("words", [["word", "rye"], ["<num>", "=x", "a'b", "3,5kg"], ["rye"]])
def test_word_lists_round_trip(words):
    assert parse_word_list(format_word_list(words), "list") == words


def test_inputs_never_share_a_name(write):
    files = ["hin/news.txt.gz", "mar/news.txt", "cc.hi.300.vec", "m.vec", "m.bin", "=1+1.txt"]
    paths = [str(write("", name)) for name in files]
    names = [source.name for source in name_sources([*paths, f"mine={paths[0]}"])]
    assert names == ["hin/news", "mar/news", "cc.hi.300", "m.vec", "m.bin", "=1+1", "mine"]
    with pytest.raises(CorsimError, match="two inputs"):
        name_sources([f"a={paths[0]}", f"a={paths[1]}"])
