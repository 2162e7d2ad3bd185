import numpy as np
import pandas as pd
import pytest

import imbstats

METHODS = "Ours Baseline ROS RUS SMOTE Borderline-SMOTE ADASYN SMOTE-ENN CostSensitive"
DATASETS = """abalone9-18 australian breast-cancer-wisconsin car-good cleveland-0_vs_4 credit-g
    dermatology-6 ecoli-0-1-4-7_vs_2-3-5-6 flare-F glass-0-1-6_vs_2 haberman ionosphere kr-vs-k-zero
    led7digit mammography new-thyroid1 oil-spill page-blocks0 phoneme pima poker-8-9_vs_5 satimage
    segment0 shuttle-c2-vs-c4 spambase vehicle3 vowel0 winequality-red-4 wisconsin yeast-2_vs_8"""


def simulated_study():
    """9 methods, 30 data sets, 5 seeds by 5 folds, four metrics and three timeouts."""
    random = np.random.default_rng(16)
    levels = [DATASETS.split(), METHODS.split(), range(5), range(5)]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", "seed", "fold"])
    gains = np.array([0.035, -0.04, 0, -0.025, 0.012, 0.015, 0.008, 0.026, 0.003])
    level = random.uniform(0.62, 0.9, (30, 1)) + gains + random.normal(0, 0.02, (30, 9))
    scores = level[..., None, None] + random.normal(0, 0.02, (30, 1, 1, 5))
    frame = pd.DataFrame(index=index)
    for metric, shift in (("AUC", 0.03), ("F1", -0.12), ("G-mean", -0.03)):
        own = scores + shift + random.normal(0, 0.012, (30, 9, 1, 1))
        frame[metric] = (own + random.normal(0, 0.012, (30, 9, 5, 5))).clip(0, 1).ravel()
    cost = random.lognormal(1, 1.5, (30, 1, 1, 1)) * random.uniform(0.5, 4, (1, 9, 1, 1))
    frame["time"] = (cost * random.lognormal(0, 0.1, (30, 9, 5, 5))).ravel()
    frame["status"] = "ok"
    for cell in [("mammography", "SMOTE-ENN"), ("spambase", "SMOTE-ENN"), ("satimage", "ADASYN")]:
        frame.loc[(*cell, 0, 0)] = [np.nan] * 4 + ["timeout"]
    return frame.reset_index()


@pytest.fixture(scope="session")
def paper_study():
    return imbstats.read_results(simulated_study())
