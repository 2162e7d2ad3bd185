"""The sources that a report cites."""

from collections.abc import Sequence

REFERENCES = {
    "Benjamini and Hochberg, 1995": "J. R. Stat. Soc. B 57, 289–300",
    "Benjamini and Yekutieli, 2001": "Ann. Stat. 29, 1165–1188",
    "Bergmann and Hommel, 1988": "in Multiple Hypotheses Testing, Springer, 100–115",
    "Corani and Benavoli, 2015": "Mach. Learn. 100, 285–304",
    "Demšar, 2006": "J. Mach. Learn. Res. 7, 1–30",
    "Dunn, 1961": "J. Am. Stat. Assoc. 56, 52–64",
    "Finner, 1993": "J. Am. Stat. Assoc. 88, 920–923",
    "Friedman, 1937": "J. Am. Stat. Assoc. 32, 675–701",
    "Hochberg, 1988": "Biometrika 75, 800–802",
    "Hodges and Lehmann, 1962": "Ann. Math. Stat. 33, 482–497",
    "Hodges and Lehmann, 1963": "Ann. Math. Stat. 34, 598–611",
    "Holland and Copenhaver, 1987": "Biometrics 43, 417–423",
    "Holm, 1979": "Scand. J. Stat. 6, 65–70",
    "Hommel, 1988": "Biometrika 75, 383–386",
    "Iman and Davenport, 1980": "Commun. Stat. Theory Methods 9, 571–595",
    "Li, 2008": "J. Stat. Plan. Inference 138, 1521–1527",
    "Nadeau and Bengio, 2003": "Mach. Learn. 52, 239–281",
    "Quade, 1979": "J. Am. Stat. Assoc. 74, 680–683",
    "Rom, 1990": "Biometrika 77, 663–665",
    "Shaffer, 1986": "J. Am. Stat. Assoc. 81, 826–831",
    "Skillings and Mack, 1981": "Technometrics 23, 171–177",
    "Vargha and Delaney, 2000": "J. Educ. Behav. Stat. 25, 101–132",
    "Wilcoxon, 1945": "Biometrics Bull. 1, 80–83",
}


def references(texts: Sequence[str]) -> str:
    """The sources that these texts cite."""
    joined = " ".join(texts)
    # A citation opens a bracket or follows another: "Hommel, 1988" is also the end of a longer one.
    return " ".join(
        f"{key[:-6]} ({key[-4:]}), {source}."
        for key, source in REFERENCES.items()
        if f"({key}" in joined or f"; {key}" in joined
    )
