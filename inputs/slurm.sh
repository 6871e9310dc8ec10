#!/usr/bin/env bash
# One simulation on two nodes of four GPUs each, in as many jobs as it takes.
# Submit it from the folder with the input: sbatch slurm.sh
#SBATCH --job-name=tarn
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --time=24:00:00
#SBATCH --signal=USR1@120
set -euo pipefail

# Two to three minutes before the limit, Slurm sends USR1 to the ranks, which write a checkpoint and exit with 1.
# One rank a GPU. The ranks of a node see all of its GPUs, and take them in turn.
# `srun --mpi=list` shows what the site offers in place of pmix.
messages=tarn-$SLURM_JOB_ID.err
status=0
srun --mpi=pmix --kill-on-bad-exit=1 --cpus-per-task="$SLURM_CPUS_PER_TASK" \
    tarn mdrun -f md.mdp -c conf.gro -p topol.top -deffnm md -nb gpu -cpi 2>"$messages" || status=$?

# An error also exits with 1, and must end the chain.
grep -qE 'Stopped early by (a signal|-maxh)' "$messages" || exit $status
sbatch slurm.sh
