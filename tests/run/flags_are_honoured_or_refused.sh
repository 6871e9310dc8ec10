# shellcheck shell=bash
# Each flag does what the help says, is noted as without effect, or is refused by name.
source "$TARN_SOURCE/tests/run/peptide.sh"

refused "must be the command" "$TARN"
refused "must be the command" "$TARN" grompp -f md.mdp
refused "topol.tpr" mdrun
refused "md.tpr" mdrun -deffnm md
refused "other.tpr" mdrun -deffnm md -s other
refused "-f is missing" mdrun -p topol.top
refused "-s does not go with a run from text" peptide -s md.tpr
refused "-r does not go with a run from a .tpr" mdrun -r conf.gro
refused "-nsteps is not supported" "$TARN" convert -nsteps 1
refused "-maxh cannot be '12:00'" peptide -maxh 12:00
refused "-gputasks is not supported" peptide -gputasks 00
refused "-gpu_id cannot be '0,,1'" peptide -gpu_id 0,,1
CUDA_VISIBLE_DEVICES=-1 refused "-gpu_id cannot be honoured" "$TARN" mdrun -f md.mdp -p topol.top -gpu_id 01
refused "does not go with the CPU" peptide -mirror nvlink
refused ".tng files are not supported" peptide -x md.tng
refused ".xtc files are not supported" peptide -o md.xtc
refused "-time cannot be 'soon'" peptide -time soon
refused "-nsteps cannot be '1e3'" peptide -nsteps 1e3
refused "-nsteps cannot be '-3'" peptide -nsteps -3
refused "-ntomp cannot be '99999999999999999999'" peptide -ntomp 99999999999999999999
refused "-nb cannot be 'fpga'" "$TARN" mdrun -f md.mdp -p topol.top -nb fpga
refused "-v cannot be 'md'" peptide -v md
refused "-nsteps has no value" peptide -nsteps -v
refused "-deffnm has no value" peptide -deffnm ""
refused "-deffnm cannot take 2 values" peptide -deffnm my run
refused "-dd cannot take 2 values" peptide -dd 2 1
refused "-f is given twice" peptide -f md.mdp
refused "-confout is given twice" peptide -confout -noconfout
CUDA_VISIBLE_DEVICES=-1 refused "-nb gpu cannot be honoured" "$TARN" mdrun -f md.mdp -p topol.top -nb gpu

set_mdp nstxout=1
CUDA_VISIBLE_DEVICES=-1 OMP_NUM_THREADS=2 "$TARN" mdrun -f md -p -r conf.gro -pin on -update gpu -noddcheck -notunepme
ls md.log ener.edr traj.h5md traj_comp.h5md confout.gro state.cpt
for text in "no GPU is used" "Running on the CPU" "2 threads a rank" {-pin,-update,-noddcheck,-r}" has no effect"; do
    expect_in md.log "$text"
done
expect_equal "PME with -notunepme" "$(sed -n 's/^PME as run: *\(.*\), est.*/\1/p' md.log)" \
    "$(sed -n 's/^PME of the mdp: *\(.*\), est.*/\1/p' md.log)"

mkdir named
OMP_NUM_THREADS=2 peptide -deffnm named/md -g named/run.1 -x named/few.trr -e /dev/null -confout no --nt 1
expect_equal "named outputs" "$(cd named && echo *)" "few.trr md.cpt md.full.h5md run.1.log"
expect_in named/run.1.log "1 thread a rank"
