"""Output identifies the input columns, rows and values."""

from pathlib import Path


def test_weight_columns_are_matched_case_insensitively(run_cli):
    Path("d.csv").write_text("X,Y\n0,10\n1,20\n.5,12\n")
    Path("w.csv").write_text("y,x\n10,0\n20,1\n")
    result = run_cli("learn --data d.csv --weights w.csv --epochs 0 --format json")
    assert result.json["weights"] == [[0, 10], [1, 20]]
    assert "The weights come from 2 columns (x, y)." in result.stderr


def test_winners_include_file_row_numbers_if_rows_were_dropped(run_cli):
    stdout = run_cli("learn --data - --units 1 --only winners --format csv", b"x,y\n1,2\n3,\n5,6\n").stdout
    assert stdout == "Pattern,Winner,Row in the file\n1,1,2\n2,1,4\n"


def test_distinct_values_are_printed_with_distinguishing_digits(run_cli):
    assert run_cli("maxnet --signal 0.50001,0.50002").stdout.splitlines()[2].split() == ["0", "0.50001", "0.50002"]
    assert "52.52001" in run_cli("inspect -", b"lat,lon\n52.52001,13.4\n52.52004,13.4\n").stdout
