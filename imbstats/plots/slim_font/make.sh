#!/usr/bin/env bash
# Remakes the fonts beside this script: the Latin and Greek of matplotlib's DejaVu Sans, with its
# kerning and without the tables for other scripts. Needs matplotlib, which brings pyftsubset.
set -euo pipefail
cd "$(dirname "$0")"
fonts=$(python -c "import matplotlib; print(matplotlib.get_data_path())")/fonts/ttf
for font in DejaVuSans.ttf DejaVuSans-Bold.ttf; do
    pyftsubset "$fonts/$font" --output-file="$font" --legacy-kern \
        --unicodes=20-17F,391-3C9,2010-2026,2212,2264,2265 --drop-tables+=GSUB,GPOS,GDEF,MATH,FFTM
done
cp "$fonts/LICENSE_DEJAVU" LICENSE
