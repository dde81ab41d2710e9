"""Treebanks, tagged text, scripture, field notes and subtitles."""

import pytest
from corpus_files import EXAMPLES, conllu, documents, read
from test_reading import short

from corsimtools.base.errors import CorsimError

PLUS = "# global.columns = ID FORM LEMMA PARSEME:MWE\n1\tCows\tcow\t*\n2\tgrazed\tgraze\t*\n\n"
VERTICAL = "<s>\nCows\tNNS\tcow\ngrazed\tVBD\tgraze\n</s>\n"
TOOLBOX = "\\id Herds\n\\au Ann\n\\ref 1\n\\tx Cows grazed\n\\mb cow graze\n\\ge no no\n\\ft No.\n"
ALIGNED = '\\v 1 \\zaln-s |x-strong="G1"\\*\\w Cows|lemma="cow"\\w*\\zaln-e\\*\n\\nd \\+w grazed|graze\\+w*\\nd*.\n'
ROLLING = "00:01.000 --> 00:02.000\n \nCows<00:00:01.500><c> grazed</c>\n\n00:02.000 --> 00:03.000\nCows grazed\n \n"


@pytest.mark.parametrize(
    "content",
    [
        PLUS,
        "# global.columns = FORM UPOS\nCows\tNOUN\n#\tSYM\ngrazed\tVERB\n",
        VERTICAL,
        '<?xml version="1.0"?>\n<corpus>\n<text id="a">\n<s n="1">\n'
        'Cows\tN\n<g/>\n&quot;\t"\ngrazed\tV\n</s>\n</text>\n</corpus>',
        "<doc>\n<s>\nCows\ngrazed\n</s>\n</doc>\n",
        "Cows\tNNS\tcow\ngrazed\tVBD\tgraze\n",
        "word\tpos\nCows\tNNS\ngrazed\tVBD\n",
        "1\tCows\tcow\tNNS\t2\n2\tgrazed\tgraze\tVBD\t0\n",
        "-DOCSTART- -X- O\n\nCows NNS B-ANI\ngrazed VBD O\n. . O\n",
        "Cows_NNS grazed_VBD ._.",
        "[ Cows/NNS ] grazed/VBD ./.",
        "Cows_N_NN grazed_V_VM_VF ._RD_PUNC",
        "Cows\\N_NN grazed\\V_VM .\\RD_PUNC",
        "Cows/nns grazed/vbd ./.",
        "Cows|cow|NNS grazed|graze|VBD .|.|SENT",
        '\\v 1 Cows \\f + \\ft a grain\\f* \\w grazed|lemma="x"\\w*',
        ALIGNED,
        "\\id GEN\n\\h No\n\\mt1 No\n\\ip No \\bk no\\bk*\n\\c 1\n\\cl No\n\\p\n"
        "\\v 1-2 \\va 3\\va* C\\add ow\\add*s\\x - \\xo 1\\x*"
        '\n\\s1 No\n\\r (No 1)\n\\q2 grazed | \\fig No|src="a.png"\\fig*',
        TOOLBOX,
        "\\t Cows grazed\n\\m cow -s graze -ed\n\\g no\n",
        "1\n00:00:01,000 --> 00:00:03,500 X1:10\n"
        "{\\an8}<font color=red>Cows</font> [moo]\ngrazed\n2\n0:0:4,0 --> 0:0:5,0\n♪",
        "WEBVTT - no\nKind: no\n\nSTYLE\n::cue { no }\n\nNOTE no\n\n"
        "no\n00:01.000 --> 00:03.000 align:start\n<v Ann>Cows&nbsp;grazed"
        "\n\nNOTE no\n\nno\n00:04.000 --> 00:05.000\n",
        "WEBVTT\n\n" + ROLLING,
    ],
    ids=short,
)
def test_annotation_is_not_text(write, content):
    assert read(write(content)) == ["cows grazed"]


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        (conllu("1-2 Cowsgrazed _", "1 Cows cow", "2 grazed graze"), ["lemma", "LEMMA", "3"]),
        (PLUS, ["lemma", "3"]),
        (VERTICAL, ["lemma", "3"]),
        (VERTICAL.replace("cow", "cow-n").replace("graze\n", "graze-v\n"), ["lemma"]),
        ("<!-- #vrt positional-attributes: word pos stem -->\n" + VERTICAL, ["stem"]),
        ("Cows/NNS/cow grazed/VBD/graze ./SENT/.", ["lemma", "3"]),
        (ALIGNED, ["lemma"]),
        (TOOLBOX, ["mb", "\\mb"]),
    ],
    ids=short,
)
def test_lemmas(write, content, fields):
    for field in fields:
        assert read(write(content), text_field=field) == ["cow graze"]


@pytest.mark.parametrize(
    ("content", "field", "message"),
    [
        (EXAMPLES["conllu"], "nonsense", "id, form, lemma, upos"),
        (conllu("1 Cows _"), "lemma", "'lemma' is empty"),
        (EXAMPLES["conllu"][:-9], None, "line 10"),
        ("Cows\tNNS\ngrazed\tVBD\n", "lemma", "word, tag"),
        ('<doc id="a">\n' + VERTICAL, None, "cut off"),
        ("\\lx cow\n\\ge bovine\n", None, "one of: lx, ge"),
    ],
    ids=short,
)
def test_bad_files(write, content, field, message):
    with pytest.raises(CorsimError, match=message):
        read(write(content), text_field=field)


def test_lemmas_agree_with_the_conllu_package(write):
    from conllu import parse

    sentences = [[word["lemma"] for word in each if isinstance(word["id"], int)] for each in parse(EXAMPLES["conllu"])]
    assert read(write(EXAMPLES["conllu"]), text_field="lemma") == [" ".join(words) for words in sentences]


def test_a_sentence_of_a_thousand_tokens_ends_its_line(write):
    assert read(write("<s>\n" + "rye\tN\n" * 1000 + "</s>\n" + VERTICAL))[1:] == ["cows grazed"]


def test_documents_and_their_fields(write):
    treebank = conllu("# newdoc id = a", "# meta::year = 1900", "# text = Rye", "1 Rye r", "", "# newdoc", "1 Oat o")
    assert documents(write(treebank, "t")) == [("a", {"year": "1900"}, "Rye"), ("t:2", {}, "Oat")]
    vertical = f'<doc id="a" year="1900">\n{VERTICAL}</doc>\n<text title="A > B">\n{VERTICAL}</text>\n'
    assert documents(write(vertical, "v")) == [
        ("a", {"year": "1900"}, "Cows grazed"),
        ("v:2", {"title": "A > B"}, "Cows grazed"),
    ]
    assert documents(write("\\id JON\n\\c 1\n\\v 1 Rye\n\\c 2\n\\v 1 Oat")) == [
        ("JON 1", {"book": "JON", "chapter": "1"}, "Rye"),
        ("JON 2", {"book": "JON", "chapter": "2"}, "Oat"),
    ]
    assert documents(write(TOOLBOX * 2)) == [("Herds", {"au": "Ann"}, "Cows grazed")] * 2


def test_a_choice_of_column_is_remarked_on(write, remarks):
    read(write("The_DT cows_NNS graze_VBP"))
    read(write(TOOLBOX))
    assert remarks.messages[0].endswith("read column 1 (word) of 3 tagged tokens")
    assert remarks.messages[1].endswith("read the tier \\tx of 1 line; left out 3 lines of other tiers")
