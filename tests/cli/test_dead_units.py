"""A unit that a cure leaves dead gets a diagnosis, and the recommended change revives it."""

import pytest

TWO_CLUSTERS = "--patterns [[0,0],[0,1],[10,0],[10,1]]"
DISTANT_UNIT = f"{TWO_CLUSTERS} --weights [[0,0],[10,0],[100,0]]"


@pytest.mark.parametrize(
    ("arguments", "expected", "change"),
    [
        (
            "--patterns [[0],[0],[5]] --rule frequency",
            "2 distinct patterns. Lower units to 2",
            "--units 2",
        ),
        ("--patterns [[1],[2]] --units 2 --rule leaky --match dot", "Set match to euclidean", "--match euclidean"),
        (f"{DISTANT_UNIT} --rule relocate --epochs 1", "Raise epochs", "--epochs 10"),
        (f"{DISTANT_UNIT} --rule frequency", "Raise epochs", "--epochs 500"),
        (f"{DISTANT_UNIT} --rule conscience", "bias is too small", "--rule relocate"),
        (f"{TWO_CLUSTERS} --weights [[0,0],[5,100]] --rule leaky", "Set rule to relocate", "--rule relocate"),
        ("--units 6 --init random --rule leaky --leak 0.2", "Set rule to frequency", "--rule frequency"),
        ("--units 8 --init random --rule conscience --epochs 2 --eta 0.01", "Set eta to 0.5", "--eta 0.5"),
    ],
)
def test_recommended_change_revives_the_dead_units(run_cli, arguments, expected, change):
    result = run_cli(f"learn {arguments} --format json")
    assert result.json["dead"]
    assert expected in result.stderr
    changed = run_cli(f"learn {arguments} {change} --format json")
    assert changed.json["dead"] == []
    assert "dead" not in changed.stderr


def test_plain_rule_gets_no_diagnosis(run_cli):
    result = run_cli(f"learn {DISTANT_UNIT} --format json")
    assert result.json["dead"] == [2]
    assert "dead" not in result.stderr
