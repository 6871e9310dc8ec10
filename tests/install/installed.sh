# shellcheck shell=bash
# For the tests that install tarn. $outside is a folder outside the checkout, which goes when the test ends.
source "$TARN_SOURCE/tests/support/script.sh"
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# runs_the_example PREFIX: as docs/installing.md has it, with no help in finding libraries.
runs_the_example() (
    for file in 'man/man1/tarn.1*' bash-completion/completions/tarn 'zsh/*/_tarn' 'fish/*/tarn.fish' \
        doc/tarn/{LICENSE,README.md,docs/options.md,inputs/slurm.sh}; do
        (cd "$1/share" && test -s "$(compgen -G "$file")") || fail "$1/share lacks $file"
    done
    unset LD_LIBRARY_PATH
    PATH=$1/bin:$PATH
    cd "$(mktemp -d -p "$outside")"
    cp "$1"/share/tarn/inputs/peptide/* .
    "$TARN_MPIRUN" -n "$TARN_RANKS" tarn mdrun -f md.mdp -c conf.gro -p topol.top -deffnm md -nsteps 10 -nb cpu -notunepme
    grep -q "^Running on .* $TARN_RANKS ranks" md.log || fail "the ranks did not join"
    [[ -s md.h5md && -s md.edr && -s md.cpt && $(wc -l <md.gro) == "$(wc -l <conf.gro)" ]] || fail "an output is missing"
)
