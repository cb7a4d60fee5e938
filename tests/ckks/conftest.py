import pytest

from pqdse.catalog.folders import load_python
from pqdse.paths import data_root


@pytest.fixture(scope="session")
def model():
    return load_python(data_root() / "workloads" / "ckks" / "model.py")
