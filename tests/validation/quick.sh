# shellcheck shell=bash
# Short runs conserve energy, sample their ensembles and miss few pairs.
source "$TARN_SOURCE/tests/support/script.sh"

programs=$("$TARN_SOURCE/scripts/python-env" quick)
"$programs/python" -B "$TARN_SOURCE/tests/validation/validate.py" prepare tarn judge --quick \
    --folder . --tarn "$TARN" --nb "$TARN_NB"
