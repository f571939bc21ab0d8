import pytest

from tools.cameras.video import printed_labels
from vision.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def labels(tmp_path_factory):
    return printed_labels(tmp_path_factory.mktemp("labels"))
