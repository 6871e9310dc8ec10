/* The squared errors of the shells of waves add up, and so do those of the self forces and of rounding. */
#include "model/mesh_error.h"

#include "base/memory.h"
#include "model/crowding.h"
#include "model/mesh_grid.h"
#include "model/mesh_shell.h"
#include "physics/units.h"

#include <float.h>
#include <stdlib.h>

struct MeshJudge {
    ShellSampler *sampler;
    double n_charges, n_waves;
    double pair_scale, self_scale; /* from the integrals to squared forces */
    double term_form[N_SHELLS][N_SCREENING_TERMS];
    ScreeningFit plain_rounding, centred_rounding;
};

/* Each of Horner's steps is rounded to a float, which adds noise to the force of every pair. */
static ScreeningFit rounding_noise(const Polynomial *terms, double centre, double pair_scale)
{
    enum { N_POINTS = 16 };
    const double relative_error = 0.22 * FLT_EPSILON; /* rms */
    Polynomial centred[N_SCREENING_TERMS];
    for (int j = 0; j < N_SCREENING_TERMS; j++)
        centred[j] = polynomial_about(terms[j], centre);
    ScreeningFit fit = {0};
    for (int i = 0; i < N_POINTS; i++) {
        const double r = (i + 0.5) / N_POINTS, u = r * r;
        const double weight = pair_scale * 0.5 * PI * u * u / N_POINTS * relative_error * relative_error;
        double partial_sum[N_SCREENING_TERMS] = {0};
        for (int k = MAX_SCREENING_DEGREE; k >= 0; k--) {
            for (int j = k; j < N_SCREENING_TERMS; j++)
                partial_sum[j] += centred[j].coefficient[k] * pow((u - centre) / (1.0 - centre), k);
            screening_fit_add(&fit, weight, partial_sum);
        }
    }
    return fit;
}

static const ScreeningFit *rounding_at(const MeshJudge *judge, int degree)
{
    return centre_of_screening(degree) == 0.0f ? &judge->plain_rounding : &judge->centred_rounding;
}

/* The sum over atoms of q^2 times the density of q^2 around them. */
static double crowding(int32_t n_atoms, const float *charge, const Position *position, Box box_in_cutoffs)
{
    enum { MOST_CELLS = 128 };
    double lengths[3];
    box_lengths(box_in_cutoffs, lengths);
    int32_t n[3];
    for (int d = 0; d < 3; d++)
        n[d] = (int)fmin(ceil(lengths[d]), MOST_CELLS);
    return sum_squared_cells(position, charge, n_atoms, n) * (n[0] * n[1] * n[2]) / box_volume(box_in_cutoffs);
}

MeshJudge *mesh_judge_create(int32_t n_atoms, const float *charge, const Position *position, Box box, double cutoff_nm)
{
    MeshJudge *judge = NEW(MeshJudge, 1);
    const ChargeSpectrum spectrum = charge_spectrum(n_atoms, charge, position, box);
    judge->sampler = shell_sampler_create(spectrum, box, cutoff_nm);
    judge->n_waves = spectrum.n_waves;
    double fourths = 0.0;
    for (int32_t i = 0; i < n_atoms; i++) {
        const double square = (double)charge[i] * charge[i];
        fourths += square * square;
        judge->n_charges += square > 0.0;
    }
    judge->pair_scale = 8.0 * crowding(n_atoms, charge, position, box_scaled(box, 1.0 / cutoff_nm)) / n_atoms;
    judge->self_scale = 2.0 / (PI * PI) * fourths / n_atoms;

    Polynomial terms[N_SCREENING_TERMS];
    for (int j = 0; j < N_SCREENING_TERMS; j++)
        terms[j] = screening_term(j);
    double slopes[N_SCREENING_TERMS];
    for (int s = 0; s < N_SHELLS; s++)
        screening_forms(terms, N_SCREENING_TERMS, shell_kappa(s), judge->term_form[s], slopes);
    judge->plain_rounding = rounding_noise(terms, 0.0, judge->pair_scale);
    judge->centred_rounding = rounding_noise(terms, centre_of_screening(MAX_SCREENING_DEGREE), judge->pair_scale);
    return judge;
}

void mesh_judge_destroy(MeshJudge *judge)
{
    shell_sampler_destroy(judge->sampler);
    free(judge);
}

ScreeningFit mesh_error_fit(MeshJudge *judge, const MeshDesign *design)
{
    Shell shells[N_SHELLS];
    sample_shells(judge->sampler, design, shells);
    ScreeningFit fit = {0};
    double self_force[N_SELF_FORCES][N_SCREENING_TERMS] = {{0}};
    for (int s = 0; s < N_SHELLS; s++) {
        const Shell shell = shells[s];
        const double error = shell.spectrum - 2.0 * shell.overlap + shell.response;
        screening_fit_add(&fit, judge->pair_scale * SHELL_KAPPA * fmax(error, 0.0), judge->term_form[s]);
        for (int f = 0; f < N_SELF_FORCES; f++)
            for (int j = 0; j < N_SCREENING_TERMS; j++)
                self_force[f][j] += SHELL_KAPPA * shell.self_force[f] * judge->term_form[s][j];
    }
    for (int f = 0; f < N_SELF_FORCES; f++)
        screening_fit_add(&fit, judge->self_scale, self_force[f]);
    return fit;
}

Polynomial mesh_best_screening(const MeshJudge *judge, ScreeningFit fit, int degree, double *square)
{
    for (int i = 0; i <= degree; i++)
        for (int j = 0; j <= degree; j++)
            fit.product[i][j] += rounding_at(judge, degree)->product[i][j];
    return screening_fit_solve(&fit, degree, square);
}

static double form_of(const MeshJudge *judge, const double amount[N_SCREENING_TERMS], int shell)
{
    double form = 0.0;
    for (int j = 0; j < N_SCREENING_TERMS; j++)
        form += amount[j] * judge->term_form[shell][j];
    return form;
}

double mesh_force_error(MeshJudge *judge, const MeshDesign *design)
{
    Shell shells[N_SHELLS];
    sample_shells(judge->sampler, design, shells);
    const double beta = design->beta;
    const bool cut_off = design->screening.degree == 0;
    /* The force that erfc's cut-off leaves out falls from this step about as exp(-decay (r - 1)). */
    const double step = cut_off ? 1.0 - ewald_screening(beta, 1.0) : 0.0, decay = 2.0 * beta * beta;
    double amount[N_SCREENING_TERMS], self_force[N_SELF_FORCES] = {0};
    screening_amounts(design->screening, amount);

    double square = judge->pair_scale * 0.5 * step * step / (N_SHELLS * SHELL_KAPPA); /* beyond the last shell */
    for (int s = 0; s < N_SHELLS; s++) {
        const Shell shell = shells[s];
        const double kappa = shell_kappa(s);
        const double supplied = beta > 0.0 ? gaussian_form(beta, kappa) : form_of(judge, amount, s);
        const double needed =
            cut_off ? supplied + step * (kappa * sin(kappa) - decay * cos(kappa)) / (decay * decay + kappa * kappa)
                    : form_of(judge, amount, s);
        const double error =
            (shell.spectrum * needed - 2.0 * shell.overlap * supplied) * needed + shell.response * supplied * supplied;
        square += judge->pair_scale * SHELL_KAPPA * fmax(error, 0.0);
        for (int f = 0; f < N_SELF_FORCES; f++)
            self_force[f] += SHELL_KAPPA * shell.self_force[f] * supplied;
    }
    for (int f = 0; f < N_SELF_FORCES; f++)
        square += judge->self_scale * self_force[f] * self_force[f];
    for (int i = 0; i < N_SCREENING_TERMS; i++)
        for (int j = 0; j < N_SCREENING_TERMS; j++)
            square += amount[i] * rounding_at(judge, design->screening.degree)->product[i][j] * amount[j];
    return sqrt(square);
}

double mesh_error_floor(const MeshJudge *judge)
{
    return 16.0 * FLT_EPSILON * sqrt(judge->pair_scale);
}

/* The estimate is a mean over many charges and many waves. With few of either, more is left to chance; and in a
 * crystal all depends on where a few waves fall on the grid. The constants cover what was measured on liquids, boxes
 * of tiled water, rock salt and lattices of water molecules. */
double mesh_error_margin(const MeshJudge *judge)
{
    /* Copies of one small tile of water have this few waves, and their aliases add up on a grid that fits the tiles. */
    const double base = judge->n_waves < 1e4 ? 1.4 : 1.06;
    return base * (1.0 + 7.0 / sqrt(fmin(judge->n_charges, judge->n_waves)) + pow(250.0 / judge->n_waves, 1.5));
}
