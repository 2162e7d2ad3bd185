#!/usr/bin/env bash
# Remakes the README's two pictures. Needs imbstats, pdflatex and pdftoppm on PATH.
set -euo pipefail
images=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
imbstats example -o results.csv
imbstats plot results.csv --kind cd -o "$images/cd.svg"
imbstats pairwise results.csv --methods ROS SMOTE --against Base OVO Global-CS Static-SMT -o table.tex
cat >page.tex <<'TEX'
\documentclass{article}\usepackage{booktabs}
\usepackage[paperwidth=335pt,paperheight=205pt,margin=4pt]{geometry}
\pagestyle{empty}\begin{document}\input{table}\end{document}
TEX
pdflatex -interaction=batchmode page
pdftoppm -png -gray -r 220 -singlefile page.pdf "$images/wilcoxon"
