# shellcheck shell=bash
# All studies pass at their full length, and agree with GROMACS's runs of the same files.
source "$TARN_SOURCE/tests/support/script.sh"

if [[ -z ${TARN_VALIDATE_WHOLE:-} ]]; then
    echo "skipped: this takes hours of CPU time, so only scripts/validate runs it"
    exit 77
fi

programs=$("$TARN_SOURCE/scripts/python-env" whole)
"$programs/python" -B "$TARN_SOURCE/tests/validation/validate.py" prepare tarn gromacs judge \
    --folder . --tarn "$TARN" --nb "$TARN_NB" --gmx "${GMX:-gmx}"
