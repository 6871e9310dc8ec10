#!/usr/bin/env bash
# One simulation on two nodes of four GPUs each, in as many jobs as it takes, for PBS Professional or OpenPBS with
# Open MPI. Submit it from the folder with the input: qsub pbs.sh
#PBS -N tarn
#PBS -l select=2:ncpus=32:ngpus=4:mpiprocs=4:ompthreads=8
#PBS -l place=scatter
#PBS -l walltime=24:00:00
#PBS -j oe
set -euo pipefail
cd "$PBS_O_WORKDIR"

# PBS gives no warning of its limit, so -maxh repeats the walltime: tarn stops with a checkpoint after 99% of it.
# One rank a GPU, each bound to 8 cores.
messages=tarn-$PBS_JOBID.err
mpirun -np 8 --hostfile "$PBS_NODEFILE" --map-by ppr:4:node:PE=8 \
    tarn mdrun -f md.mdp -c conf.gro -p topol.top -deffnm md -nb gpu -cpi -maxh 24 2>"$messages"

if grep -q 'Stopped early by -maxh' "$messages"; then
    qsub pbs.sh
fi
