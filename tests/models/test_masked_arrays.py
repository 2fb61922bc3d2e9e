"""A masked value is a missing value."""

import numpy as np
import pytest

from mexhat_gui import learn, maxnet, mexican_hat, sheet
from mexhat_gui.core.errors import InputError

TABLE = np.ma.masked_equal([[1, 2], [3, -999]], -999)


@pytest.mark.parametrize("simulate", [mexican_hat, maxnet])
def test_masked_signal_value_is_refused(simulate):
    with pytest.raises(InputError, match="value 4 is masked"):
        simulate(TABLE.ravel())


@pytest.mark.parametrize("convert", [np.ma.asarray, list])
@pytest.mark.parametrize("simulate", [sheet, learn, lambda weights: learn([[1, 2]], weights=weights)])
def test_masked_table_value_is_refused(simulate, convert):
    with pytest.raises(InputError, match="row 2 is masked"):
        simulate(convert(TABLE))


def test_masked_array_without_masked_values_is_accepted():
    assert maxnet(np.ma.masked_less([1, 3, 2], 0)).winners == [1]
