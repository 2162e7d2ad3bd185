from sklearn.base import BaseEstimator
from sklearn.naive_bayes import GaussianNB


class Thin(BaseEstimator):
    def fit_resample(self, X, y):
        return X[::2], y[::2]


class Broken(GaussianNB):
    def fit(self, X, y):
        raise RuntimeError("out of luck")
