import pytest

from barpoint.engine import local_engine


@pytest.fixture(scope="session")
def engine():
    return local_engine()
