"""Only invalid input is an InputError. A bug keeps its own type."""

import zipfile

import pytest
from pydantic import field_validator

from mexhat_gui import InputError
from mexhat_gui.cli import main
from mexhat_gui.core.parameters import FrozenModel
from mexhat_gui.models.hat.scenario import RowParameters


@pytest.mark.parametrize("error_type", [ValueError, AssertionError, InputError])
@pytest.mark.parametrize("is_nested", [False, True])
def test_validator_exception_keeps_its_type(error_type, is_nested):
    class Inner(RowParameters):
        @field_validator("c1")
        @classmethod
        def raise_error(cls, value):
            raise error_type("message")

    class Outer(FrozenModel):
        inner: Inner

    with pytest.raises(error_type) as raised:
        Outer.create_validated(inner={"c1": 1}) if is_nested else Inner.create_validated(c1=1)
    assert raised.type is error_type


def test_integer_too_long_to_print_is_an_input_error():
    with pytest.raises(InputError, match="r1 must be a whole number"):
        RowParameters.create_validated(r1=10**5000)


def test_column_number_too_long_to_parse_is_an_input_error(tmp_path):
    (path := tmp_path / "data.csv").write_text("a,b\n1,2\n3,4\n")
    assert main(["learn", "--data", str(path), "--columns", "9" * 5000]) == 2


def test_workbook_with_an_undecodable_member_name_is_an_input_error(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "data.xlsx", "w") as archive:
        archive.writestr("é", "x")
    path.write_bytes(path.read_bytes().replace("é".encode(), b"\xff\xff"))
    assert main(["inspect", str(path)]) == 2
