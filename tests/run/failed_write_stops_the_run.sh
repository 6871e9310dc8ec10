# shellcheck shell=bash
# A write that fails ends an endless run on all ranks, with one message. The frames before it can still be read.
source "$TARN_SOURCE/tests/run/peptide.sh"

set_mdp nsteps=-1 nstxout=1 nstvout=1 nstfout=1 coulombtype=reaction-field
# MPI keeps its shared memory in files, which must fit too.
export OMPI_MCA_btl_sm_segment_size=$((4 << 20)) PMIX_MCA_gds=hash
ulimit -f $((TARN_RANKS == 1 ? 1024 : 5000))
for file in full.trr full.h5md; do
    refused "$file: error: cannot write the file: File too large" peptide -deffnm md -o $file
    expect_in md.log "File too large"
    ! grep -q Performance md.log || fail "the log of a failed run reports its speed"
done
[[ $(steps_of full.h5md force) == "0 1 2 "* ]] || fail "the earlier frames are lost"
