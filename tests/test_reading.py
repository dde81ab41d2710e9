"""What holds for every format; and plain text, compression, folders and archives."""

import bz2
import gzip
import json
import lzma
import os
import subprocess
import sys
from pathlib import Path

import pytest
from corpus_files import EXAMPLES, LINES, conllu, documents, read, tarred, zipped
from xopen import xopen

from corsimtools.base.errors import CorsimError
from corsimtools.base.files import reading
from corsimtools.base.files.sources import name_sources
from corsimtools.text.corpus import Corpus
from corsimtools.text.formats import corpus_file
from corsimtools.text.formats.table import FORMAT_NAMES
from corsimtools.text.inspection import inspect
from corsimtools.text.reader import normalized_text

TEXT = "Рожь, oat.\nCorn “x” grows\n"
DATA = TEXT.encode()
BOOK = """The Project Gutenberg eBook of Rye, by Ann

This eBook is for the use of anyone anywhere.
*** START OF THE PROJECT GUTENBERG EBOOK RYE ***
{}
End of the Project Gutenberg EBook of Rye
*** END OF THE PROJECT GUTENBERG EBOOK RYE ***
Section 1. General Terms of Use
"""


def short(value):
    return value if isinstance(value, str) and len(value) < 20 else ""


@pytest.mark.parametrize("name", FORMAT_NAMES)
def test_every_format_is_told_by_its_content_and_gives_the_same_words(write, name):
    path = write(EXAMPLES[name], "no-extension")
    assert name in inspect(path).formats
    assert read(path) == read(path, format=name) == LINES
    assert read(write(gzip.compress(path.read_bytes()), "compressed")) == LINES
    assert read(write(zipped({"inside": path.read_bytes()}), "a.zip")) == LINES


@pytest.mark.parametrize("name", [name for name in FORMAT_NAMES if isinstance(EXAMPLES[name], str)])
def test_every_format_may_be_saved_as_windows_does(write, name):
    text = EXAMPLES[name].replace("\n", "\r\n")
    assert read(write(text.encode("utf-8-sig"))) == read(write(text.encode("utf-16"))) == LINES
    assert read(write(text.encode("cp1251", "ignore")), encoding="windows-1251") == LINES


@pytest.mark.parametrize("name", FORMAT_NAMES)
def test_a_text_field_that_cannot_be_honoured_is_an_error(write, name):
    with pytest.raises(CorsimError, match="--text-field"):
        read(write(EXAMPLES[name], "file"), text_field="nonsense")


@pytest.mark.parametrize("name", FORMAT_NAMES)
def test_words_do_not_depend_on_where_blocks_end(write, monkeypatch, name):
    for size in (300, 301, 307) if name == "tar" else (41, 53, 64):
        monkeypatch.setattr(reading, "BLOCK_BYTES", size)
        monkeypatch.setattr(corpus_file, "BLOCK_BYTES", size)
        assert read(write(EXAMPLES[name]), format=name) == LINES


def test_the_manual_has_a_row_for_every_format():
    manual = (Path(__file__).parents[1] / "docs/corpora.md").read_text()
    assert [name for name in FORMAT_NAMES if f"| `{name}` |" not in manual] == []


def test_formats_come_through_pipes(sh):
    for name in ("parquet", "tar", "tei"):
        (sh.folder / "file").write_bytes(EXAMPLES[name].encode() if name == "tei" else EXAMPLES[name])
        assert sh("cat file | corsim normalize").splitlines() == LINES


def test_plain_text_imports_nothing_heavy(write):
    program = "import sys; from corsimtools.text.formats import *\n"
    program += "[list(each.text) for each in read_documents(sys.argv[1], FormatOptions())]; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, write(TEXT)], text=True).split()
    assert {"numpy", "lxml", "pyarrow", "openpyxl", "xopen", "tarfile"}.isdisjoint(modules)


@pytest.mark.parametrize(
    "content",
    [
        bz2.compress(DATA[:9]) + bz2.compress(DATA[9:]),
        lzma.compress(DATA[:9]) + bytes(8) + lzma.compress(DATA[9:]) + bytes(4),
        gzip.compress(DATA[:9]) + gzip.compress(DATA[9:]),
        TEXT.replace("\n", "\r"),
        "&#1056;ожь,&nbsp;oat.\nCorn &quot;x&amp;quot; grows\n",
        BOOK.format(TEXT),
        BOOK.format("Рожь oat") + BOOK.format("Corn x grows"),
        BOOK.format("Рожь oat") + "subscribe to our email newsletter to hear about new eBooks.\nCorn x grows",
    ],
    ids=short,
)
def test_plain_text_as_it_is_published(write, content):
    assert read(write(content)) == LINES


def test_boilerplate_is_counted_and_format_text_keeps_it(write, remarks):
    path = write(BOOK.format("didn&apos;t"))
    assert read(path) == ["didn't"]
    assert "left out 6 lines of Project Gutenberg's" in remarks.text
    assert "didn apos t" in read(path, format="text")


def test_a_line_for_a_line(write):
    assert "".join(normalized_text(write("\nRye\n\n...\n\noat\n"))) == "\nrye\n\n\n\noat\n"


@pytest.mark.parametrize(
    "text",
    [
        "Text, she said, is all there is.\nNo, he said, it is not.\n",
        "Comment, monsieur\nOui, madame\n",
        "<num> cows graze\n<num> geese\n",
        "<3 you all\n",
        "[1] Rye is ripe.\n[2] So is oat.\n",
        '["Rye," she said] and left\n',
        "{laughs} Rye is ripe\n",
        "(S)he said (NP) twice\n",
        "and/or he/she\n",
        "rye_flour\noat_flour\ncorn_flour\nrice_flour\n",
        "\tRye is ripe.\n\tSo is oat.\n" * 4,
        "Rye is ripe.\t\n" * 8,
        "rye\noat\nhay\n",
        "1\nRye is ripe.\n\n2\nSo is oat.\n",
        "1.\tRye is ripe.\nSo is oat, and\nso is corn.\n",
        "1990, a wet year\n1991, a dry one\n" * 4,
        "\\o/ rye is ripe\n",
        "BZh is how a bee sounds\n",
        "Project Gutenberg's founder typed it.\nRye is ripe.\n",
        "From here on, rye.\n",
        "Received: 3 May\nRye is ripe.\n",
        "(A (Very Short) Story)\n",
        "Body,mind,soul\nare one, he said, and left.\nRye is ripe.\nSo is oat.\n",
        "10:00 -> 11:00 we cut the rye\n",
        "Ann 10:15 rye?\nBo 10:15 ripe\nAnn 10:18 oat?\nBo 10:19 no\n",
        "Hear me O\nSing on O\nCome home O\nMy love O\n",
        "".join(f"The {crop}\tis ripe in the north field\n" for crop in ("rye", "oat", "corn", "rice", "hay")),
        "麦が実った。\n米も実った。\n",
    ],
    ids=short,
)
def test_prose_is_never_taken_for_a_format(write, text):
    assert inspect(write(text)).formats == {"text": 1}
    assert read(write(text)) == read(write(text), format="text")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Рожь и овёс растут".encode("cp1251"), "--encoding"),
        (("La forêt près de la rivière est très belle en été. " * 9).encode("latin1"), "--encoding"),
        ("rye oat".encode("utf-16-le"), "binary"),
        (" \n...\n", "empty"),
        (gzip.compress(DATA * 99)[:-9], "cut off"),
        (lzma.compress(DATA * 99)[:-9], "cut off"),
        (lzma.compress(DATA) + b"\xfe" + lzma.compress(DATA)[1:], "damaged"),
        (bz2.compress(DATA) + bz2.compress(DATA)[:12] + bytes(40), "damaged"),
        (EXAMPLES["zip"][:-30], "cut off"),
        (EXAMPLES["tar"][:1024], "cut off"),
        (EXAMPLES["parquet"][:-9], "cut off"),
        (b"%PDF-1.7\nabc", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .*Word"),
        (b"SQLite format 3\0", "SQLite"),
        (zipped({"mimetype": "", "META-INF/container.xml": ""}), "EPUB"),
        ('File type = "ooTextFile"\nObject class = "TextGrid"\n', "Praat"),
        ("@UTF8\n@Begin\n*CHI:\trye .\n", "CHAT"),
        ("( (S\n    (NP-SBJ (NNS Cows))\n (VP (VBP graze))))", "treebank"),
        ("(ROOT (S (NP (NNS Cows)) (VP (VBP graze))))", "treebank"),
        ("^Cows/cow<n><pl>$ ^graze/graze<vblex>$\n", "Apertium"),
        ("12/03/2020, 10:15 - Ann: Rye is ripe\n" * 3, "WhatsApp"),
        ("% mine\n\\documentclass{article}\n", "LaTeX"),
        ("[Script Info]\nTitle: Rye\n", "SubStation"),
        ('<?xml version="1.0"?><document version="2"><interlinear-text/></document>', "FLEx"),
        ('<FoLiA xmlns="http://ilk.uvt.nl/folia"><text/></FoLiA>', "FoLiA"),
    ],
    ids=short,
)
def test_bad_corpora_are_refused_with_their_cause(write, content, message):
    with pytest.raises(CorsimError, match=message):
        read(write(content))


def test_a_crawl_loses_only_its_damaged_words(write, remarks):
    assert read(write(DATA * 50 + b"good b\xffad \xe0\xa4 end\n")) == LINES * 50 + ["good end"]
    assert "dropped 2 words" in remarks.text


def test_a_folder_is_its_files_in_order(write, tmp_path):
    write("Рожь oat", "corpus/1.txt")
    write(b"\0\1", "corpus/.DS_Store")
    write("", "corpus/empty.xml")
    with xopen(write("", "corpus/sub/2.zst"), "w") as file:
        file.write("Corn")
    assert documents(tmp_path / "corpus") == [
        ("1.txt", {"file": "1.txt"}, "Рожь oat"),
        ("sub/2.zst", {"file": "sub/2.zst", "folder": "sub"}, "Corn"),
    ]


def test_a_folder_and_its_archives_leave_out_the_same_files_in_one_remark(write, tmp_path, remarks):
    files = {"a.conllu": conllu("1 Рожь r", "2 oat o"), "b.conllu": conllu("1 Corn c", "2 x x", "3 grows g")}
    files |= dict.fromkeys(["README.md", "LICENSE", "eval.log", "stats.xml", "a.txt"], "no")
    files |= {"paper.pdf": "%PDF-1.4", "books.csv": "file,title\na,Rye in June\n"}
    files = {f"ud/{name}": text for name, text in files.items()}
    for name, text in files.items():
        write(text, name)
    for path in (tmp_path / "ud", write(zipped(files), "a.zip"), write(tarred(files, "w:xz"), "a.tar.xz")):
        remarks.clear()
        assert read(path) == LINES
        (remark,) = remarks.messages
        assert "'form' of 5 words; left out 7 files (LICENSE, README.md, a.txt: a copy" in remark
        assert [name for name, _, _ in documents(path)] == ["a.conllu", "b.conllu"]


def test_books_are_not_housekeeping(write, tmp_path):
    for name in ("licence to kill.txt", "changes.txt", "notice.txt", "log.txt"):
        write("rye", f"books/{name}")
    assert len(documents(tmp_path / "books")) == 4


def test_a_folder_of_files_that_we_cannot_read_is_refused(write, tmp_path):
    for name, text in {"a.pdf": "%PDF-1", "b.pdf": "%PDF-1", "notes.txt": "rye"}.items():
        write(text, f"scans/{name}")
    with pytest.raises(CorsimError, match="a.pdf: is a PDF.*2 of 3 files"):
        read(tmp_path / "scans")


def test_links_are_read_once(write, tmp_path):
    write("rye", "corpus/real/a.txt")
    write("oat", "elsewhere/b.txt")
    links = {"alias": "real", "real/loop": "..", "up": "..", "copy.txt": "real/a.txt", "x": "../elsewhere"}
    for link, target in links.items():
        os.symlink(target, tmp_path / "corpus" / link)
    assert [name for name, _, _ in documents(tmp_path / "corpus")] == ["real/a.txt", "x/b.txt"]


def test_archives_within_archives_end(write):
    data = b"rye"
    for _ in range(9):
        data = zipped({"inner": data})
    with pytest.raises(CorsimError, match="within"):
        read(write(data))


def test_errors_in_reading_name_the_input(sh):
    assert "standard input is closed" in sh.fails("corsim normalize <&-")
    assert "standard input: cannot be read" in sh.fails("corsim normalize -o out.txt 0>written.txt")
    assert "gone.txt: No such file" in sh.fails("mkdir c; ln -s nowhere c/gone.txt; corsim normalize c -o out.txt")


def test_inputs_never_share_a_name(write):
    files = ["hin/news.txt.gz", "mar/news.txt", "cc.hi.300.vec", "m.vec", "m.bin", "=1+1.txt", "a/x/t", "b/x/t", "y/t"]
    paths = [str(write("", name)) for name in files]
    names = [source.name for source in name_sources([*paths, f"mine={paths[0]}"])]
    assert names == ["hin/news", "mar/news", "cc.hi.300", "m.vec", "m.bin", "=1+1", "a/x/t", "b/x/t", "y/t", "mine"]
    with pytest.raises(CorsimError, match="two inputs"):
        name_sources([f"a={paths[0]}", f"a={paths[1]}"])


def test_inspect(sh):
    (sh.folder / "a.csv").write_text("id,year,message\na,1850,Rye is ripe\nb,1850,\nc,1950,Rye is cut\nd,1850,Oat is\n")
    shown = " ".join(sh("corsim inspect a.csv --where 'year<1900'").split())
    assert "format csv (CSV or TSV), 1 file text the column 'message' of 3 records left out 1 record with no" in shown
    assert "documents 2: a, d fields year, 1 value: 1850 (2)" in shown
    assert shown.endswith("words 5, of 4 types, in 2 lines commonest is oat ripe rye first lines rye is ripe oat is")
    assert json.loads(sh("corsim inspect --json < a.csv"))["inspection"]["commonest"]["is"] == 3
    assert inspect(Corpus.from_texts(["rye is", "oat"])).documents == 2
