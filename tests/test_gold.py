import pytest
from corpus_files import workbook

from corsimtools.base.errors import CorsimError
from corsimtools.evaluation.gold import read_gold

PAIRS = [("rye", "oat"), ("null", "infinity"), ("corn", "rice"), ("oat", "hay")]
SCORES = [7.5, 10, 2.25, 0.1]
RATINGS = ["7,8,8", "10,10,10", "2,2,3", "0,0,1"]


def lines(pattern, header=""):
    rows = (
        pattern.format(*pair, s, n=n, c=str(s).replace(".", ","), r=RATINGS[n - 1])
        for n, (pair, s) in enumerate(zip(PAIRS, SCORES, strict=True), 1)
    )
    return header + "\n".join(rows)


@pytest.mark.parametrize(
    "text",
    [
        lines("{}\t{}\t{}\t"),
        lines("{}  {}  {}"),
        lines("{}, {}, {}\r", "\ufeffWord 1,Word 2,Human (mean)\r\n"),
        lines("{};{};{c}", "Grains, rated in 2020\n\n"),
        lines('"{}","{}","{c}"', "Rated by 12 people\n,,\nw1,w2,score\n"),
        lines("{}:{}:{}:n:v", "#WORD1:WORD2:Value:POS1:POS2\n"),
        lines("{}-n {}-v {}"),
        lines("{2}\t{0}\t{1}"),
        lines("{n},{},{},{}"),
        lines("{n},{},{},nouns,{}", "ID,Word 1,Word 2,PoS,Similarity\n"),
        lines('"{n}" "{}" "{}" {}', '"w1" "w2" "sim"\n'),
        lines("{},{},{r},{}", "Word1,Word2,1,2,3,Average Score\n"),
        lines("{},{},{},{r}"),
        lines("{},{},3.{n},{r},{}", "word1,word2,mean(trimmed),sub1,sub2,sub3,mean\n"),
        lines("{};{};{};1.{n}", "word1;word2;sim_score;sim_score_sd\n"),
        lines("{}\t{}\tN\t{}\t2.{n}\t1\t0.{n}", "word1\tword2\tPOS\tSimLex999\tconc(w1)\tSimAssoc333\tSD(SimLex)\n"),
        lines("{}\t{}\t{}", "# A comment, with 3 cells\n# Word 1\tWord 2\tHuman (mean)\n"),
    ],
)
def test_layouts(write, text):
    gold = read_gold(write(text))
    assert (gold.pairs, gold.scores.tolist()) == (PAIRS, SCORES)
    assert read_gold(write(gold.to_tsv())).scores.tolist() == SCORES


def test_a_workbook_gives_its_first_sheet(write, remarks):
    rows = [
        ["Grains, rated in 2020"],
        [],
        ["w1", "w2", "score"],
        *([*pair, s] for pair, s in zip(PAIRS, SCORES, strict=True)),
    ]
    gold = read_gold(write(workbook(empty=[], pairs=rows, notes=[["by hand"]]), "gold.xlsx"))
    assert (gold.pairs, gold.scores.tolist()) == (PAIRS, SCORES)
    assert "read the sheet 'pairs', and left out 1 other sheet" in remarks.text


def test_tags_are_kept_apart(write):
    gold = read_gold(write(lines("{}-n {}_VERB {}")))
    assert gold.tags == read_gold(write(gold.to_tsv())).tags == [("n", "VERB")] * 4


def test_a_written_word_is_no_formula(write):
    text = read_gold(write("=rye\t-ism\t-1.5\noat\thay\t2\n")).to_tsv()
    assert "\n'=rye\t'-ism\t-1.5\n" in text
    assert read_gold(write(text)).pairs == [("=rye", "-ism"), ("oat", "hay")]


def test_raters_alone_are_averaged(write, remarks):
    gold = read_gold(write(lines("{n},{},{},{r}", "ID,Word 1,Word 2,Annotator 1,Annotator 2,Annotator 3\n")))
    assert gold.scores * 3 == pytest.approx([23, 30, 7, 1])
    assert "mean of columns 4 (Annotator 1) to 6" in remarks.text


def test_damaged_scores_are_skipped_and_counted(write, remarks):
    assert read_gold(write(lines("{};{};{}") + "\nice cream;hay;1.elo\nhay;rye;\nhay;corn;NaN")).pairs == PAIRS
    assert "skipped 3 rows" in remarks.text


def test_what_is_ambiguous_names_the_columns_and_the_option(write):
    path = write(lines("{},{},{},1.{n}", "w1,w2,similarity,relatedness\n"))
    with pytest.raises(CorsimError, match=r"3 \(similarity\), 4 \(relatedness\).*--score-column"):
        read_gold(path)
    assert read_gold(path, "Similarity").scores.tolist() == read_gold(path, "3").scores.tolist() == SCORES
    path = write(lines("x{0}s,{0},{1},{2}"))
    with pytest.raises(CorsimError, match="--word-columns"):
        read_gold(path)
    assert read_gold(path, word_columns="2,3").pairs == PAIRS


def test_scores_in_a_second_file(write):
    pairs = write(lines("{}\t{}"))
    with pytest.raises(CorsimError, match="--scores"):
        read_gold(pairs)
    assert read_gold(pairs, scores=write(lines("{2}"), "scores")).scores.tolist() == SCORES
    with pytest.raises(CorsimError, match="has 2 scores"):
        read_gold(pairs, scores=write("1\n2\n", "scores"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("rye\noat\n", "no rows"),
        ("bär\tbier\t1".encode("latin1"), "line 1.*UTF-8"),
        (lines("{},{},{c}", "w1,w2,score\n"), "decimal comma"),
    ],
)
def test_bad_files(write, content, message):
    with pytest.raises(CorsimError, match=message):
        read_gold(write(content))
