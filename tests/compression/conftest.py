import pytest

from harness.running.runner import Runner


@pytest.fixture(scope="package")
def runner():
    with Runner(None, 1) as runner:
        yield runner
