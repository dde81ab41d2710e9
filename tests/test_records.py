"""Corpora that are tables or JSON records, and the small tables and lists that share their rules."""

import csv
import datetime
import io
import json

import pytest
from corpus_files import documents, parquet, read, workbook
from hypothesis import given
from hypothesis import strategies as st
from test_reading import short

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.headed import read_headed_table
from corsimtools.base.tables.reading import read_sheet_text
from corsimtools.text.wordlists import format_word_list, parse_word_list

A, B, C = "Rye is ripe", "Cows graze here", "Oats grow tall"
LINES = [A.lower(), B.lower(), C.lower()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"id,type,message\n1,post,{A}\n2,comment,{B}\n3,post,{C}"),
        ("a.csv", f"user,type,said\nann,text,{A}\nbo,comment,{B}\nann,post,{C}"),
        ("a.csv", f"id,article,tweet\n1,7,{A}\n2,8,{B}\n3,9,{C}"),
        ("a.csv", f"content,lause,url\nnews,{A},http://a.org/1\nsport,{B},http://a.org/2\nnews,{C},http://a.org/3"),
        ("a.csv", f"created,said\nMon Jan 3 10:00:00 2020,{A}\nTue Jan 4 10:00:00 2020,{B}\n,{C}"),
        ("a.csv", f"text\n<b>Rye</b>&nbsp;is, ripe<br />{B}\n{C}\n"),
        ("a.csv", f"My corpus\n\nID;TEXT\n1;Rye, is, ripe\n\n2;{B}\nID;TEXT\n3;{C}\n;\n"),
        ("a.csv", f"Posts about grain, from May\n\nid,text\n1,{A}\n2,{B}\n3,{C}\n"),
        ("a.csv", f"Posts,,\n,,\nid,text,\n1,{A},\n2,{B},\n3,{C},\n"),
        ("a.csv", f"sep=|\nid|text\n1|{A}\n2|{B}\n3|{C}\n"),
        ("a.csv", f"id,text\n1,Rye, is, ripe\n2,Cows, graze, here\n3,{C}\n"),
        ("a.csv", f",text,2019\n0,{A},1\n1,{B},1\n2,NA,0\n3,{C},0\n"),
        ("a.csv", f'"text","n"\n"1","{A}",7\n"2","{B}",8\n"3","{C}",9\n'),
        ("a.csv", f"Age,What do you think of the harvest?\n30,{A}\n41,{B}\n52,{C}\n"),
        ("a.tsv", "ID\tValue\n" + "".join(f"h{n}\t{line.replace(' ', '_NN ')}_VB\n" for n, line in enumerate(LINES))),
        ("a.json", json.dumps([{"text": ["Rye ", {"type": "bold", "text": "is"}, " ripe"]}, {"text": [B, C]}])),
        ("a.csv", f"1,Rye, is, ripe\n2,Cows, graze here\n3,{C}\n"),
        ("a.csv", f"{A}.\nCows, graze, here.\nOats, grow tall.\n"),
        ("a.tsv", f'# Exported\n# by us\n11\teng\t"{A}.\n{B}."\n12\teng\t{C}.\n'),
        ("a.txt", f"id,text\n1,{A}{' ' * 300_000}\n2,{B}\n3,{C}"),
        ("a.csv", f"pos,{A}\nneg,{B}\npos,{C}\n"),
        ("a.csv", f"{A}.\n{B}.\n{C}.\n"),
        ("a.txt", f'id,text\n1,"{A}\n{B}"\n2,{C}\n'),
        ("a.tsv", f'id\ttext\n1\t"{A}\n2\t{B}\n3\t{C}"\n'),
        ("a.tsv", f'text\tlabel\n"{A}\tgood\n{B}"\tbad\n"Oats" grow tall\tbad\n'),
        ("a.tsv", f'id\ttext\tyear\n1\t"{A}\n{B}"\t1900\n2\t{C}\t1900\n'),
        ("a.txt", f"11\teng\t{A}.\n12\teng\t{B}.\n13\teng\t{C}.\n"),
        ("a.txt", f"doc7.u1\t{A}\ndoc7.u2\t{B}\ndoc8.u1\t{C}\n"),
        ("a.txt", f"GEN 1:1\t{A}\nGEN 1:2\t{B}\nGEN 1:3\t{C}\n"),
        ("a.txt", f"client_id\tpath\tsentence\n{'a1' * 60}\ta.mp3\t{A}\nb2\tb.mp3\t{B}\nc3\tc.mp3\t{C}\n"),
        (
            "a.jsonl",
            f'{{"delete": 1}}\n{{"text": "{A}"}}\n{{"full_text": "{B}"}}\n{{"text": "O…", "full_text": "{C}"}}',
        ),
        ("a.jsonl", f'{{"text": NaN}}\n{{"id": 1,\n"text": "{A}"}}\n{{"text": "{B}\n{C}"}}\n{{"text": null}}'),
        ("a.jsonl", f'{{"selftext": "{A}"}}\n{{"body": "{B}"}}\n{{"body": "{C}"}}\n'),
        ("a.jsonl", "".join(json.dumps({"tokens": line.split(), "tags": [0, 1, 0]}) + "\n" for line in LINES)),
        ("a.jsonl", "".join(json.dumps(line.split()) + "\n" for line in LINES)),
        ("a.jsonl", "".join(json.dumps({"data": {"text": line}}) + "\n" for line in LINES)),
        ("a.jsonl", '{"id": 1}\n' * 500 + json.dumps({"text": LINES})),
        ("a.json", json.dumps(LINES)),
        ("a.json", json.dumps({"a": [{"text": A, "n": 1}, {"text": B}], "by": [{"x": "No"}], "b": [{"text": C}]})),
        ("a.json", json.dumps({"name": "A chat of ours", "messages": [{"text": line} for line in LINES]})),
        ("a.json", json.dumps({"year": {"0": 1, "1": 2, "2": 3}, "text": dict(enumerate(LINES))})),
        ("a.json", json.dumps({f"d{n}": {"text": line} for n, line in enumerate(LINES)})),
        ("a.json", json.dumps({f"d{n}": line for n, line in enumerate(LINES)})),
        (
            "a.xlsx",
            workbook(
                about=[["Read me"]], a=[["Posts"], [], ["n", "text"], [1, A]], b=[["n", "text"], [2, B + "\n" + C]]
            ),
        ),
        ("a.xlsx", workbook(posts=[[None, 1, A], [None, 2, B], [None, 3, C]])),
        ("a.parquet", parquet(audio=[{"bytes": b"\xff"}] * 4, sentence=[A, None, B, C])),
    ],
    ids=short,
)
def test_the_text_of_records(write, name, content):
    assert read(write(content, name)) == LINES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "rye"}\n{"text": "o', "line 2"),
        ("a.jsonl", '{"text": "rye\n{"text": "oat"}\n', "line 2"),
        ("a.json", '[{"text": "rye"},\n{"text": "oat"}', "cut off"),
        ("a.jsonl", '{"id": 1, "words": "rye"}\n', "id, words.*--text-field"),
        ("a.csv", "id,words\n1,rye\n", "id, words.*--text-field"),
        ("a.csv", f"id,en,fr\n1,{A},{B}\n", "id, en, fr.*--text-field"),
        ("a.txt", f"{A}.\t{B}.\n" * 6, r"1 \(Rye is ripe.\), 2 \(Cows"),
        ("a.csv", 'id,text\n1,"rye\n2,oat\n', "line 2: a quote"),
        ("a.csv", f"id,said,label\n1,{A},a\n2,{B},b\n3,{A}, {C},a\n", "row 4"),
        ("a.csv", "text,label\nrye, oat,good\n", "row 2"),
    ],
    ids=short,
)
def test_bad_records(write, name, content, message):
    with pytest.raises(CorsimError, match=message):
        read(write(content, name))


def test_a_script_without_spaces_is_prose(write):
    assert documents(write("1\tcmn\t麦熟了！\t0\n2\tcmn\t好。\t0\n"))[1][2] == "好。"


def test_a_column_is_named_or_numbered(write):
    assert read(write("id,words\n1,rye\n", "a.csv"), text_field="Words") == ["rye"]
    assert read(write("id,words\n1,rye\n"), text_field="words") == ["rye"]
    assert read(write("id,words\n1,rye\n", "a.csv"), text_field="2") == ["rye"]
    assert read(write(f"11\teng\t{A}.\n"), text_field="3") == read(write(f"1\t{A}\n"), text_field="2") == LINES[:1]
    assert read(write(f"{A}\t{B}\n{B}\t{A}\n"), text_field="2") == [LINES[1], LINES[0]]
    assert read(write(f'{{"translation": {{"en": "{A}", "fr": "{B}"}}}}'), text_field="translation.fr") == LINES[1:2]
    assert read(write("rye,oat\n", "a.csv"), format="text") == ["rye oat"]


def test_records_are_documents_with_fields(write, remarks):
    expected = [("7", {"year": "1900", "day": "1900-05-01"}, A)]
    day = datetime.datetime(1900, 5, 1)
    assert documents(write(f"id,year,day,post\n7,1900,1900-05-01,{A}\n", "a.csv")) == expected
    assert remarks.messages[0].endswith("a.csv: read the column 'post' of 1 record")
    assert documents(write(workbook(a=[["id", "year", "day", "text"], [7, 1900, day, A]]))) == expected
    assert documents(write(parquet(id=[7], year=[1900.0], day=[day], text=[A]))) == expected
    record = {"user": {"name": "Ann"}, "html": "x" * 2000, "text": "rye \ud83d"}
    assert documents(write(json.dumps(record), "a.jsonl")) == [("a.jsonl:1", {"user.name": "Ann"}, "rye \ufffd")]


@given(st.lists(st.text('ab ,;|"\n\t', max_size=12), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(write, texts, separator):
    if separator == "\t":  # a quoted tab before a line end is ambiguous, since TSV may not be quoted at all
        texts = [text.replace("\t", " ") for text in texts]
    table = io.StringIO()
    rows = [[number, f"rye {text}", 1900] for number, text in enumerate(texts)]
    csv.writer(table, delimiter=separator).writerows([["id", "text", "year"], *rows])
    expected = [(str(number), {"year": "1900"}, " ".join(text.split())) for number, text, _ in rows]
    assert documents(write(table.getvalue(), "a.csv")) == expected


@pytest.mark.parametrize(
    "content",
    [
        "file,author\na.txt,Ann Lee\nb.txt,\n",
        "Our books\r\n\r\nfile;author\r\na.txt;Ann Lee\r\n;\r\nb.txt\r\n",
        "# by hand\nfile\tauthor\n\na.txt\tAnn Lee\nb.txt\t\n",
        workbook(books=[["Our books"], ["file", "author"], ["a.txt", "Ann Lee"], ["b.txt"]]),
    ],
    ids=short,
)
def test_a_table_without_numbers(write, content):
    assert read_headed_table(write(content)) == (["file", "author"], [["a.txt", "Ann Lee"], ["b.txt", ""]])


@pytest.mark.parametrize(
    "content",
    [
        "rye\noat\nnull\n",
        "Word\r\nrye\r\n\r\noat \r\nnull",
        "Lemma\nrye\noat\nnull\n",
        "# mine\nrye\t9\noat\t5\nnull\t1\n",
        "rye, oat, null\n",
        "My list\n\nrank;word\n1;rye\n2;oat\n3;null\n",
        "type,word\nnoun,rye\nnoun,oat\nadjective,null\n",
        "mot\tn\nrye\t9\noat\t5\nnull\t1\n",
        workbook(words=[["rye"], ["oat"], ["null"]]),
    ],
    ids=short,
)
def test_word_lists(write, content):
    assert parse_word_list(read_sheet_text(write(content)), "list") == ["rye", "oat", "null"]


@pytest.mark.parametrize("first", ["form", "type", "term", "token", "target", "lemma"])
def test_a_first_word_that_could_be_a_heading_stays(first):
    for text in (f"{first}\nrye\n", f"{first}\t9\nrye\t5\n", f"{first}, rye\n", f"word\n{first}\nrye\n"):
        assert parse_word_list(text, "list") == [first, "rye"]


@pytest.mark.parametrize("words", [["word", "rye"], ["Form", "rye"], ["<num>", "=x", "a'b", "3,5kg"], ["word"]])
def test_word_lists_round_trip(words):
    assert parse_word_list(format_word_list(words), "list") == words
