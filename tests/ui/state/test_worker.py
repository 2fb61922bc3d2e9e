"""The worker's handling of withdrawn requests."""

from threading import Event

import pytest

from mexhat_gui.ui.state.worker import Worker
from tests.ui.driver import wait_until


@pytest.mark.parametrize("next_key", ["first", "second"])
def test_result_of_a_cancelled_job_is_never_delivered(qapp, next_key):
    resume_event, keys, results = Event(), [], []

    def compute(key, progress):
        """Reports no progress, so a cancellation cannot stop it."""
        keys.append(key)
        resume_event.wait()
        return f"result {len(keys)}"

    worker = Worker(compute, lambda: results.append(worker.result))
    worker.submit_request("first")
    worker.cancel()
    worker.submit_request(next_key)
    resume_event.set()
    wait_until(lambda: not worker.is_busy)
    assert (keys, [result for result in results if result]) == (["first", next_key], ["result 2"])
