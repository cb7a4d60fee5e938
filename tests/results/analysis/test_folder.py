import numpy as np
import pytest

import pqdse
from pqdse.base.paths import data_root


@pytest.fixture
def results():
    return pqdse.load(data_root() / "results/reference/families").results


def test_empty_columns_take_the_room_of_one(results):
    assert np.shares_memory(results["energy_uj"].to_numpy(), results["leakage_t"].to_numpy())


@pytest.mark.parametrize("way", ["loc", "at", "fillna"])
@pytest.mark.parametrize("dtype, value", [("float64", 1.5), ("Int64", 2), ("string", "x"), ("boolean", True)])
def test_a_write_to_one_empty_column_leaves_the_others_empty(results, way, dtype, value):
    empty = [name for name in results if results[name].dtype == dtype and results[name].isna().all()]
    assert len(empty) > 1
    for count, name in enumerate(empty, 1):
        if way == "fillna":
            results.fillna({name: value}, inplace=True)
        else:
            getattr(results, way)[0, name] = value
        assert results.loc[0, name] == value
        assert results[empty[count:]].isna().all().all()
