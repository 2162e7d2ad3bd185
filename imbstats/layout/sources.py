"""The works that reports cite. A sentence cites one by its name here: "(Holm, 1979)"."""

import unicodedata
from typing import NamedTuple

from imbstats.errors import listed


class Source(NamedTuple):
    """An article, or without a volume a chapter."""

    authors: str
    """As BibTeX has them: "Last, F. and Last, F."."""
    year: int
    title: str
    venue: str
    volume: str
    pages: str
    publisher: str = ""

    @property
    def surnames(self) -> list[str]:
        return [author.partition(",")[0] for author in self.authors.split(" and ")]

    @property
    def name(self) -> str:
        first, *others = self.surnames
        authors = f"{first} et al." if len(others) > 1 else " and ".join(self.surnames)
        return f"{authors}, {self.year}"

    @property
    def key(self) -> str:
        """With a prefix, so that it cannot clash with a key of the user's."""
        letters = unicodedata.normalize("NFD", "".join(self.surnames[:2]).lower())
        return f"imb:{''.join(c for c in letters if c.isascii() and c.isalpha())}{self.year}"

    def __str__(self) -> str:
        authors = listed(self.authors.split(" and "))
        place = f"In {self.venue}, {self.publisher}"
        if self.volume:
            place = f"{self.venue} {self.volume}"
        return f"{authors} ({self.year}). {self.title}. {place}, {self.pages}."


_JASA = "Journal of the American Statistical Association"
_ANNALS = "The Annals of Mathematical Statistics"
_JMLR = "Journal of Machine Learning Research"
# fmt: off
_ALL = (
    Source("Benavoli, A. and Corani, G. and Demšar, J. and Zaffalon, M.", 2017,
           "Time for a change: a tutorial for comparing multiple classifiers through Bayesian "
           "analysis", _JMLR, "18", "1–36"),
    Source("Benjamini, Y. and Hochberg, Y.", 1995,
           "Controlling the false discovery rate: a practical and powerful approach to multiple "
           "testing", "Journal of the Royal Statistical Society, Series B", "57", "289–300"),
    Source("Benjamini, Y. and Yekutieli, D.", 2001,
           "The control of the false discovery rate in multiple testing under dependency",
           "The Annals of Statistics", "29", "1165–1188"),
    Source("Bergmann, B. and Hommel, G.", 1988,
           "Improvements of general multiple test procedures for redundant systems of hypotheses",
           "Multiple Hypotheses Testing", "", "100–115", "Springer"),
    Source("Corani, G. and Benavoli, A.", 2015,
           "A Bayesian approach for comparing cross-validated algorithms on multiple data sets",
           "Machine Learning", "100", "285–304"),
    Source("Demšar, J.", 2006, "Statistical comparisons of classifiers over multiple data sets",
           _JMLR, "7", "1–30"),
    Source("Dunn, O. J.", 1961, "Multiple comparisons among means", _JASA, "56", "52–64"),
    Source("Finner, H.", 1993, "On a monotonicity problem in step-down multiple test procedures",
           _JASA, "88", "920–923"),
    Source("Friedman, M.", 1937,
           "The use of ranks to avoid the assumption of normality implicit in the analysis of "
           "variance", _JASA, "32", "675–701"),
    Source("Hochberg, Y.", 1988,
           "A sharper Bonferroni procedure for multiple tests of significance",
           "Biometrika", "75", "800–802"),
    Source("Hodges, J. L. and Lehmann, E. L.", 1962,
           "Rank methods for combination of independent experiments in analysis of variance",
           _ANNALS, "33", "482–497"),
    Source("Hodges, J. L. and Lehmann, E. L.", 1963, "Estimates of location based on rank tests",
           _ANNALS, "34", "598–611"),
    Source("Holland, B. S. and Copenhaver, M. D.", 1987,
           "An improved sequentially rejective Bonferroni test procedure",
           "Biometrics", "43", "417–423"),
    Source("Holm, S.", 1979, "A simple sequentially rejective multiple test procedure",
           "Scandinavian Journal of Statistics", "6", "65–70"),
    Source("Hommel, G.", 1988,
           "A stagewise rejective multiple test procedure based on a modified Bonferroni test",
           "Biometrika", "75", "383–386"),
    Source("Iman, R. L. and Davenport, J. M.", 1980,
           "Approximations of the critical region of the Friedman statistic",
           "Communications in Statistics: Theory and Methods", "9", "571–595"),
    Source("Li, J.", 2008, "A two-step rejection procedure for testing multiple hypotheses",
           "Journal of Statistical Planning and Inference", "138", "1521–1527"),
    Source("Mann, H. B. and Whitney, D. R.", 1947,
           "On a test of whether one of two random variables is stochastically larger than the "
           "other", _ANNALS, "18", "50–60"),
    Source("Nadeau, C. and Bengio, Y.", 2003, "Inference for the generalization error",
           "Machine Learning", "52", "239–281"),
    Source("Quade, D.", 1979,
           "Using weighted rankings in the analysis of complete blocks with additive block effects",
           _JASA, "74", "680–683"),
    Source("Rom, D. M.", 1990,
           "A sequentially rejective test procedure based on a modified Bonferroni inequality",
           "Biometrika", "77", "663–665"),
    Source("Shaffer, J. P.", 1986, "Modified sequentially rejective multiple test procedures",
           _JASA, "81", "826–831"),
    Source("Skillings, J. H. and Mack, G. A.", 1981,
           "On the use of a Friedman-type statistic in balanced and unbalanced block designs",
           "Technometrics", "23", "171–177"),
    Source("Vargha, A. and Delaney, H. D.", 2000,
           "A critique and improvement of the CL common language effect size statistics of McGraw "
           "and Wong", "Journal of Educational and Behavioral Statistics", "25", "101–132"),
    Source("Wilcoxon, F.", 1945, "Individual comparisons by ranking methods",
           "Biometrics Bulletin", "1", "80–83"),
)
# fmt: on
SOURCES = {source.name: source for source in _ALL}
