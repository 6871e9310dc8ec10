# shellcheck shell=bash
# Ranks that exchange through peer memory end where those do that exchange through the host, across repartitions.
source "$TARN_SOURCE/tests/run/peptide.sh"

set_mdp nsteps=25 nstvout=25 verlet-buffer-tolerance=-1 rlist=1.0 nstlist=10
for transport in host peer; do
    TARN_TRANSPORT=$transport peptide -deffnm $transport -npme "$TARN_RANKS"
    "$dump" $transport.full.h5md | awk '$1 == "velocity" && $2 == 25 { print $(NF - 2), $(NF - 1), $NF }' >$transport.v
done
expect_in host.log "exchanging through the host"
expect_in peer.log "exchanging through peer memory"
expect_equal "atoms" "$(wc -l <peer.v)" 2925
paste host.v peer.v | awk '($1 - $4) ^ 2 + ($2 - $5) ^ 2 + ($3 - $6) ^ 2 > 1e-4 { far++ } END { exit far > 0 }' ||
    fail "velocities differ by more than 0.01 nm/ps"

TARN_TRANSPORT=pigeon refused "TARN_TRANSPORT is 'pigeon'" peptide -deffnm none
