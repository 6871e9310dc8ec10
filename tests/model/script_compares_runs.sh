#!/usr/bin/env bash
# scripts/scaling makes the runs that suit the GPUs, and puts the model's figures beside theirs.
# shellcheck source=tests/support/script.sh
source "$TARN_SOURCE/tests/support/script.sh"
export ASAN_OPTIONS=detect_leaks=0 # Open MPI leaks
export TARN_MODEL=$1

scaling() {
    "$TARN_SOURCE/scripts/scaling" -n 20 -w 5 "$@"
}

cp -r "$TARN_SOURCE/inputs/peptide" 'my peptide'
scaling -r 1,2 -g 2 'my peptide' -- -nb cpu >table
# The columns are GPUs, then us a step, ns/day and efficiency, then the model's us a step and efficiency.
awk -v model="$("$TARN_MODEL" 2925 2 2)" '
    $1 == 1 { one = $2; model_one = $5 }
    $1 == 2 { good = $5 == model && ($4 - 50 * one / $2) ^ 2 < 1 && ($6 - 50 * model_one / model) ^ 2 < 1 }
    END { exit !good }' table || fail "the figures do not fit together: $(cat table)"

# Stand-ins for a machine with GPUs. A step takes 100 us, and with -mirror 125.
mkdir bin
cat >bin/nvidia-smi <<'END'
#!/bin/sh
seq -f 'GPU %g: H100' "$GPUS"
END
cat >bin/mpirun <<'END'
#!/bin/sh
shift 2 && exec "$@"
END
cat >bin/tarn <<'END'
#!/usr/bin/env bash
ms=0.1
[[ $* != *-mirror* ]] || ms=0.125
while [[ $1 != -deffnm ]]; do shift; done
printf 'Running on the GPU\n92196 atoms, 9 steps\nPeak host memory on rank 0: 9 MB\nPerformance: 1 1 %s 1\n' $ms >"$2.log"
END
chmod +x bin/*
export PATH=$PWD/bin:$PATH TARN=$PWD/bin/tarn
unset CUDA_VISIBLE_DEVICES

runs() {
    scaling "$@" 'my peptide' | awk '$4 ~ /^[0-9]+%$/ { printf "%s:%s ", $1, $4 }'
}
[[ $(GPUS=1 runs) == '1:100% nvlink:80% infiniband:80% ' ]] || fail "one GPU is not mirrored"
[[ $(GPUS=5 runs) == '1:100% 2:50% 4:25% 5:20% ' ]] || fail "five GPUs are not all used"
[[ $(GPUS=5 CUDA_VISIBLE_DEVICES=1,3 runs) == '1:100% 2:50% ' ]] || fail "hidden GPUs are used"
[[ $(GPUS=8 runs -r 8,16) == '8:100% 16:50% ' ]] || fail "efficiency is not against the first run"
! GPUS=0 scaling 'my peptide' 2>said || fail "no GPU, and no refusal"
grep -q 'no GPU' said || fail "the cause is not shown"
! GPUS=2 scaling -r 1,x 'my peptide' 2>said || fail "a bad list passed"
