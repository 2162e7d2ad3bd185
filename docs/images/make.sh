#!/usr/bin/env bash
# Remakes the pictures of docs/figures.md. Needs imbstats on PATH.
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
