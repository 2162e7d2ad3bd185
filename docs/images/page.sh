#!/bin/sh
# Makes page.png: a page of the report on Table 3 in IEEEtran. Needs pdflatex and pdftoppm.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

python -m imbstats example -o results.csv
report() {
    python -m imbstats compare results.csv --metric "average accuracy" --template ieee "$@"
}
report --only summary --notes short -o scores.tex
report --only findings figure ranks data methods -o text.tex

# LaTeX puts a table that spans both columns on the next page, so the first page stays empty.
cat > page.tex <<'TEX'
\documentclass[journal]{IEEEtran}
\usepackage{booktabs,graphicx}
\pagestyle{empty}
\begin{document}
\null\input{scores}\newpage\null\newpage
\section{Results}\suppressfloats[t]
\input{text}
\end{document}
TEX
pdflatex -interaction=batchmode page
pdflatex -interaction=batchmode page
pdftoppm -png -r 120 -f 2 -l 2 -singlefile -x 50 -y 60 -W 920 -H 1210 page.pdf "$here/page"
