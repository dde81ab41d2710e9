import numpy as np
import pytest
from corpus_files import workbook
from scipy import stats

from corsimtools.base.errors import CorsimError
from corsimtools.base.tables.table import Table
from corsimtools.evaluation.correlate import correlate

RHO = "a\tb\trho\tlow\nCC\tCC\t0.9\t0\nCC\tTW\t0.72\t0\nTW\tWK\t0.59\t0\nCC\tWK\t0.66\t0\n"


@pytest.mark.parametrize(
    "overlap",
    [
        "a\tb\toverlap\tlow\nTW\tCC\t24.8\t1\nTW\tWK\t14.3\t1\nWK\tCC\t19.6\t1\n",
        "\ufeffTable 3\r\n\r\nA;B;Overlap\r\nCC;TW;24,8\r\n;;\r\nTW;WK;14,3\r\nCC;WK;１９,６\r\nTotal;;1.058,7",
        "a   b   overlap\nCC  TW     24.8\nTW  WK     14.3\nCC  WK     19.6\n",
    ],
)
def test_table_3_of_the_first_paper(write, overlap):
    (row,) = correlate([write(RHO, "rho.tsv"), write(overlap)], "rho", "overlap").rows
    assert (int(row["pearson"] * 1000), row["n"], row["low"]) == (999, 3, None)


def test_table_6_of_the_first_paper(write):
    table = write("corpus,reliability,z\nCC,21.63,-0.28\nTW,26.42,\u22120.19\nWK,16.88,-0.36\n")
    assert int(correlate([table], "z", "reliability").rows[0]["pearson"] * 1000) == 999


def test_groups_match_scipy():
    points = np.random.default_rng(0).normal(size=(2, 15, 2)).round(1)
    rows = [{"lang": lang, "x": x, "y": y} for lang, own in enumerate(points) for x, y in own]
    for row, own in zip(correlate(rows, "x", "y", ["lang"]).rows, points, strict=True):
        truth = stats.pearsonr(*own.T)
        expected = [truth.statistic, stats.spearmanr(*own.T).statistic, 15, truth.pvalue, *truth.confidence_interval()]
        assert list(row.values())[1:] == pytest.approx(expected)
    centred = np.concatenate(points - points.mean(axis=1, keepdims=True))
    assert correlate(rows, "x", "y", within="lang").rows[0]["pearson"] == pytest.approx(
        stats.pearsonr(*centred.T).statistic
    )


def test_tables_may_come_from_python(write):
    rows = [
        {"corpus": name, "x": x, "y": y}
        for name, x, y in zip("abcde", [1, 2, 3, 4, None], [2, 1, 5, 9, 7], strict=True)
    ]
    table = Table("mine", ("corpus",), rows)
    sheet = write(workbook(y=[["corpus", "z"], *([row["corpus"], row["y"]] for row in rows)]))
    truth = pytest.approx(stats.pearsonr([1, 2, 3, 4], [2, 1, 5, 9]).statistic)
    for given, y in ((table, "y"), (table.to_pandas(), "y"), (write(table.to_tsv(), "t"), "y"), ([table, sheet], "z")):
        assert correlate(given, "x", y).rows[0]["pearson"] == truth
    for given, message in ((7, "expected a Table"), (rows, "unknown column")):
        with pytest.raises(CorsimError, match=message):
            correlate(given, "x", "z")


def test_the_interval_within_groups_is_the_jackknife():
    points = np.random.default_rng(0).normal(size=(6, 5, 2)) * np.array([1e6, 1, 1, 1, 1, 1])[:, None, None]
    rows = [{"lang": lang, "x": x, "y": y} for lang, own in enumerate(points) for x, y in own]
    centred = points - points.mean(axis=1, keepdims=True)
    left_out = np.arctanh([stats.pearsonr(*np.concatenate(np.delete(centred, n, 0)).T).statistic for n in range(6)])
    (row,) = correlate(rows, "x", "y", within="lang").rows
    margin = stats.t.ppf(0.975, 5) * np.sqrt(5 * left_out.var())
    assert row["high"] == pytest.approx(np.tanh(np.arctanh(row["pearson"]) + margin), abs=1e-4)


def test_one_row_may_join_many(write):
    sizes = "a,b,size,overlap\n" + "".join(
        f"{pair},{size},{n * size}\n" for size in (1, 2) for n, pair in enumerate(["TW,WK", "CC,WK", "CC,TW"])
    )
    rows = correlate([write(RHO, "rho.tsv"), write(sizes)], "rho", "overlap", by=["size"]).rows
    assert [(row["size"], row["n"]) for row in rows] == [("1", 3), ("2", 3)]


@pytest.mark.parametrize(
    ("other", "y", "message"),
    [
        ("a,b,overlap\nCC,TW,1\n", "overlaps", "did you mean 'overlap'"),
        ("a,b,low\nCC,TW,1\nTW,WK,2\n", "low", "rho.low or file.low"),
        ("a,b,overlap\nCC,TW,1\nTW,WK,high\n", "overlap", "line 3: 'high'"),
        ("a;b;overlap\nCC;TW;1,200\nTW;WK;950\n", "overlap", "thousands"),
        ("a,b,overlap\nX,Y,1\n", "overlap", "no row matches"),
        ("name,overlap\nCC,1\n", "overlap", "--on"),
        ("a,overlap\nCC,1\nCC,2\n", "overlap", "do not tell the rows apart"),
        ("CC,1\nTW,2\n", "overlap", "header"),
    ],
)
def test_bad_tables(write, other, y, message):
    with pytest.raises(CorsimError, match=message):
        correlate([write(RHO, "rho.tsv"), write(other)], "rho", y)
