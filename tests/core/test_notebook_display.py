"""The HTML representation of results."""

from xml.etree import ElementTree

import numpy as np
import pytest

import mexhat_gui


def test_small_result_is_displayed_completely():
    html = mexhat_gui.maxnet([0.2, 0.4, 0.6, 0.8], epsilon=0.2)._repr_html_()
    rows = [[cell.text for cell in row] for row in ElementTree.fromstring(html).iter("tr")]
    assert ["1", "0", "0.08", "0.32", "0.56"] in rows
    assert ["winners", "[3]"] in rows


@pytest.mark.parametrize(
    "compute_result",
    [
        lambda: mexhat_gui.mexican_hat(np.arange(300) % 20, t_max=20),
        lambda: mexhat_gui.sheet(np.eye(30), t_max=1),
        lambda: mexhat_gui.learn(np.eye(40), units=20, epochs=1),
    ],
)
def test_large_result_is_abridged(compute_result):
    html = compute_result()._repr_html_()
    assert "…" in [cell.text for cell in ElementTree.fromstring(html).iter("td")]
    assert len(html) < 6000
