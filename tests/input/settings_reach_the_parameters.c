/* Defaults, old spellings and values of -1 end in the parameters that grompp 2026 makes of them. */
#include "base/memory.h"
#include "sample.h"
#include "tests/support/expect.h"

static Params params_of(const char *mdp)
{
    Reading reading = sample_read((Sample){.mdp = mdp});
    EXPECT(reading.status == OK, "%s", reading.err.cause);
    const Params params = reading.input.params;
    reading_destroy(&reading);
    return params;
}

static const struct {
    const char *mdp;
    int64_t nstcalcenergy, nstenergy, nstcomm, nsttcouple, nstpcouple;
} intervals[] = {
    {"", 100, 1000, 100, 0, 0},
    {"nstcalcenergy = -1\nnstenergy = 0", 100, 0, 100, 0, 0},
    {"nstcalcenergy = 0\nnstenergy = 7", 0, 7, 100, 0, 0},
    {"nstenergy = 30", 30, 30, 100, 0, 0},
    {"nstcalcenergy = 30\nnstenergy = 50", 30, 60, 100, 0, 0},
    {"nstcomm = 7\nnsttcouple = 5\nnstpcouple = 5", 100, 1000, 7, 0, 0},
    {"comm-mode = None", 100, 1000, 0, 0, 0},
    {THERMOSTAT "tau-t = 0.1\ndt = 0.002", 100, 1000, 100, 10, 0},
    {THERMOSTAT "tau-t = 0.33", 100, 1000, 100, 50, 0},
    {THERMOSTAT "tau-t = 0.001", 100, 1000, 100, 1, 0},
    {THERMOSTAT "tau-t = 0", 100, 1000, 100, 100, 0},
    {THERMOSTAT "tau-t = 1\nnsttcouple = 7", 100, 1000, 100, 7, 0},
    {BAROSTAT "dt = 0.002", 100, 1000, 100, 100, 100},
    {BAROSTAT "dt = 0.002\ntau-p = 1", 100, 1000, 100, 100, 20},
    {BAROSTAT "dt = 0.002\ntau-p = 2", 100, 1000, 100, 100, 25},
};

static void expect_intervals(void)
{
    for (size_t c = 0; c < COUNT(intervals); c++) {
        const Params p = params_of(intervals[c].mdp);
        EXPECT(p.nstcalcenergy == intervals[c].nstcalcenergy && p.nstenergy == intervals[c].nstenergy &&
                   p.nstcomm == intervals[c].nstcomm && p.nsttcouple == intervals[c].nsttcouple &&
                   p.nstpcouple == intervals[c].nstpcouple,
               "%s", intervals[c].mdp);
    }
}

static void expect_interactions(void)
{
    Params p = params_of("");
    EXPECT(p.coulomb == COULOMB_CUT && p.coulomb_shift && p.lj_form == LJ_CUT && p.lj_shift && p.rvdw_nm == 1.0 &&
               p.dispersion_correction == DISPERSION_NONE && p.buffer_tolerance == 0.005,
           "defaults");
    p = params_of("vdw-type = shift\nvdw-modifier = Potential-shift-Verlet\nrvdw-switch = 0.7");
    EXPECT(p.lj_form == LJ_FORCE_SWITCH && p.rvdw_switch_nm == 0.7, "shift");
    p = params_of("vdwtype = switch\nrvdw-switch = 0.8\nDispCorr = Ener");
    EXPECT(p.lj_form == LJ_POTENTIAL_SWITCH && p.dispersion_correction == DISPERSION_ENERGY, "switch");
    p = params_of("vdw-modifier = none\ncoulomb-modifier = none\nrvdw-switch = 0.8\nDispCorr = EnerPres");
    EXPECT(!p.lj_shift && !p.coulomb_shift && p.rvdw_switch_nm == 0.0 &&
               p.dispersion_correction == DISPERSION_ENERGY_PRESSURE,
           "no modifiers");
    p = params_of("coulombtype = Reaction-Field-zero\nepsilon-rf = 60");
    EXPECT(p.coulomb == COULOMB_REACTION_FIELD && p.epsilon_rf == 0.0, "zero");
    p = params_of("coulombtype = Reaction-Field\nepsilon-r = 60\nepsilon-rf = 1");
    EXPECT(p.epsilon_r == 1.0 && p.epsilon_rf == 60.0, "exchanged");
    p = params_of("coulombtype = pme\nrcoulomb = 1.2\nrlist = 1.4\nfourier-ny = 20\npme-order = 6\newald-rtol = 1e-6");
    EXPECT(p.coulomb == COULOMB_PME && p.rvdw_nm == 1.0 && p.rlist_nm == 1.2 && p.fourier_size[0] == 0 &&
               p.fourier_size[1] == 20 && p.fourier_spacing_nm == 0.12 && p.pme_order == 6 && p.ewald_rtol == 1e-6,
           "PME");
    p = params_of("verlet-buffer-drift = -2\nrlist = 1.1");
    EXPECT(p.buffer_tolerance == -1.0 && p.buffer_pressure_tolerance_bar == -1.0 && p.rlist_nm == 1.1, "fixed list");
}

int main(void)
{
    expect_intervals();
    expect_interactions();
    Params p = params_of("nsteps = 5000000000\ninit-step = 4294967296\ntinit = 3\nunconstrained_start = yes");
    EXPECT(p.n_steps == 5000000000 && p.first_step == 4294967296 && p.t0_ps == 3.0 && p.continuation, "long run");
    p = params_of("nstxout = 1\nnstvout = 2\nnstfout = 3\nnstlog = 4\nnstxtcout = 5\nxtc_precision = 100");
    EXPECT(p.nstxout == 1 && p.nstvout == 2 && p.nstfout == 3 && p.nstlog == 4 && p.nstxout_compressed == 5 &&
               p.compressed_precision == 100.0,
           "output");
    p = params_of(THERMOSTAT "tau-t = 1\npcoupl = c-rescale\nref-p = 2 3\ncompressibility = 1e-4 0");
    EXPECT(p.reference_bar == 2.0 && p.compressibility_per_bar == 1e-4 && p.tau_p_ps == 5.0, "barostat");
    p = params_of("gen-vel = yes\ngen-temp = 250\ngen-seed = 12\nld-seed = 13\nconstraints = hbonds");
    EXPECT(p.generate_velocities && p.generate_k == 250.0 && p.velocity_seed == 12 && p.coupling_seed == 13 &&
               p.constraints == CONSTRAIN_H_BONDS,
           "start");
    return test_result();
}
