#!/usr/bin/env bash
# Remakes the pictures of the README and the docs. Needs imbstats, pdflatex and pdftoppm on PATH.
set -euo pipefail
images=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
imbstats example -o results.csv
echo "savefig.dpi: 180" >matplotlibrc
imbstats plot results.csv --kind cd --figsize 4.4 -o "$images/cd.svg"
imbstats plot results.csv --kind forest --figsize 3.4 -o "$images/forest.png"
imbstats plot results.csv --kind pair --methods SMOTE Base --figsize 3.4 -o "$images/pair.png"
imbstats plot results.csv --kind leaderboard --aggregate win-rate iqm elo --highlight SMOTE \
    --figsize 4.4 -o "$images/leaderboard.png"
imbstats pairwise results.csv --methods ROS SMOTE --against Base OVO Global-CS Static-SMT -o table.tex
cat >page.tex <<'TEX'
\documentclass{article}\usepackage{booktabs}
\usepackage[paperwidth=335pt,paperheight=205pt,margin=4pt]{geometry}
\pagestyle{empty}\begin{document}\input{table}\end{document}
TEX
pdflatex -interaction=batchmode page
pdftoppm -png -gray -r 220 -singlefile page.pdf "$images/wilcoxon"
