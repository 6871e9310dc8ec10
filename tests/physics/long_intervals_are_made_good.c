/* The formulas that make good the errors of coupling once in several steps, on models without atoms. The seeds and the
 * lengths are fixed. The test fails if the governor has no friction between modes or aims 10% too high, if Nose-Hoover
 * lets it damp as much as a barostat does, and if C-rescale withholds none of its noise. */
#include "base/memory.h"
#include "physics/barostat.h"
#include "physics/thermostat.h"
#include "tests/physics/statistics.h"
#include "tests/support/expect.h"

#include <stdlib.h>

enum { N_SAMPLES = 400000, N_WARMING = 20000, SEED = 1 };

#define KT 2.5
#define DT_PS 0.002
#define INTERVAL_PS 0.02

/* Two oscillators with a friction of their own, and with noise that is too strong for it and that they partly share. */
static void check_unbalanced_modes(void)
{
    const Pace pace = {INTERVAL_PS, 1.0, DT_PS, 1.0};
    const double phase = 2.0 * PI * INTERVAL_PS / pace.period_ps, memory = exp(-2.0 * INTERVAL_PS);
    const double spread = sqrt(KT * (1.0 - memory * memory));
    double place[2] = {0}, speeds[2] = {0}, friction[4] = {0};
    double *own = NEW(double, N_SAMPLES), *together = NEW(double, N_SAMPLES);
    for (int s = -N_WARMING; s < N_SAMPLES; s++) {
        Random random = random_at(SEED, STREAM_THERMOSTAT, s + N_WARMING, 0);
        const double shared = 0.7 * random_normal(&random);
        for (int m = 0; m < 2; m++) {
            speeds[m] = memory * speeds[m] - phase * place[m] + spread * (shared + random_normal(&random));
            place[m] += phase * speeds[m];
        }
        own[MAX(s, 0)] = speeds[0] * speeds[0];
        together[MAX(s, 0)] = 0.5 * (speeds[0] + speeds[1]) * (speeds[0] + speeds[1]);
        govern(pace, KT, 2, friction, speeds);
    }
    EXPECT_ESTIMATE(mean_of(own, N_SAMPLES), KT, 0.02, "one mode");
    EXPECT_ESTIMATE(mean_of(together, N_SAMPLES), KT, 0.02, "both in step");
    free(own);
    free(together);
}

/* A large ideal gas that is heated all the time, as by pulling. Between two acts it warms by 0.01%. */
static void check_steady_heat(void)
{
    const Bath bath = {.freedom = 2e6, .kt = KT, .rate = INTERVAL_PS / 4.0};
    const double aim = 0.5 * bath.freedom * KT, warming = 1e-4;
    NoseHoover state = {0};
    double kinetic = aim, work = 0.0, mean = 0.0;
    for (int s = -N_WARMING; s < N_SAMPLES; s++) {
        kinetic += warming * aim;
        mean += s < 0 ? 0.0 : kinetic / N_SAMPLES;
        const Friction friction = nose_hoover_friction(&bath, KT, INTERVAL_PS, DT_PS, kinetic, false, &state, &work);
        kinetic *= pow(1.0 - friction.loss * (1.0 - friction.lag), 2);
    }
    EXPECT_NEAR(mean / aim, 1.0, 3.0 * warming, "%s", "the mean kinetic energy");
}

/* However the pressure fluctuates, the strain has the variance of the noise alone. */
static void check_c_rescale(void)
{
    const double edge_nm = 2.0, per_bar = 2e-6;
    const Barostat barostat = {.n_lengths = 2, .strain_per_bar = {per_bar, per_bar, per_bar}};
    const double variance = 2.0 / 3 * per_bar * BAR_PER_KJ_MOL_NM3 * KT / pow(edge_nm, 3);
    const double spread_bar = 0.3 * sqrt(variance) / (per_bar / 3);
    double *area = NEW(double, N_SAMPLES), *height = NEW(double, N_SAMPLES);
    for (int s = 0; s < N_SAMPLES; s++) {
        Random random = random_at(SEED, STREAM_THERMOSTAT, s, 0);
        double p_bar[N_TENSOR] = {0}, work = 0.0;
        for (int c = XX; c <= ZZ; c++)
            p_bar[c] = spread_bar * random_normal(&random);
        StrainRecord record = {0};
        c_rescale_strain(&barostat, KT, diagonal_box(edge_nm, edge_nm, edge_nm), p_bar,
                         random_at(SEED, STREAM_BAROSTAT, s, 0), &record, &work);
        area[s] = record.last[0];
        height[s] = record.last[1];
    }
    EXPECT_ESTIMATE(variance_of(area, N_SAMPLES), 2.0 * variance, 0.005, "the strain of the area");
    EXPECT_ESTIMATE(variance_of(height, N_SAMPLES), variance, 0.005, "and of the height");
    free(area);
    free(height);
}

int main(void)
{
    check_unbalanced_modes();
    check_steady_heat();
    check_c_rescale();
    return test_result();
}
