import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from imbstats import stats


@pytest.mark.parametrize("zeros", stats.ZERO_RULES)
@pytest.mark.parametrize(("n", "decimals"), [(2, 0), (9, 0), (20, 1), (20, 6), (60, 3), (104, 2)])
def test_equals_testing_again_without_each_data_set(n, decimals, zeros):
    rng = np.random.default_rng([n, len(zeros)])
    table = rng.normal([0, 0, 0.5, 2], 1, (n, 4)).round(decimals)
    table[1, 1:3], table[-1, 2] = (np.nan, -np.inf), -np.inf
    pairs = np.triu_indices(4, 1)
    options = {"zeros": zeros, "alternative": rng.choice(stats.ALTERNATIVES), "relative": n == 9}
    pvalues, leads = stats.wilcoxon_without_each(table, *pairs, **options)
    for i in range(0, n, 1 + n // 25):
        again = stats.wilcoxon_pairs(np.delete(table, i, axis=0), *pairs, **options)
        assert_allclose(pvalues[i], again.pvalue, rtol=1e-9)
        assert_array_equal(leads[i], again.r_plus - again.r_minus)
