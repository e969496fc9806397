import random

import pytest
from support.fuzzing import check, mutate, seeds


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_mutated_records(tmp_path, seed):
    rng, pool = random.Random(seed), seeds()
    statuses = {s for _ in range(1000) for s in check(mutate(rng, pool), tmp_path / "input")}
    assert statuses >= {"valid", "invalid"}
