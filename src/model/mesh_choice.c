/* The error at any lambda is a mean of those in states A and B. So a design is judged in both, and lambda has no say.
 */
#include "model/mesh_choice.h"

#include "base/memory.h"
#include "model/mesh_grid.h"
#include "model/mesh_tuning.h"
#include "model/perturbed_charges.h"
#include "physics/spline.h"

#include <stdlib.h>
#include <string.h>

/* For a polynomial in place of erf: the factors on the mdp's error that are good enough, and that call for a note. */
#define GOOD_EXCESS 1.03
#define NOTABLE_EXCESS 1.06
static const int ewald_degrees[] = {8, 10, MAX_SCREENING_DEGREE};

/* A design that was tuned for other charges may have this many times the points of its own grid, or of the mdp's. */
#define MOST_GROWTH 2.0

/* The states that have charges, and differ in them. The one with the larger error comes first. */
typedef struct {
    int n;
    struct JudgedState {
        MeshJudge *judge;
        MeshTask task;
    } states[N_END_STATES];
    MeshDesign of_mdp;
} Jury;

static MeshSummary summary_of(MeshJudge *judge, const MeshDesign *design)
{
    return (MeshSummary){.order = design->window.order,
                         .size = {design->size[0], design->size[1], design->size[2]},
                         .error_estimate = mesh_force_error(judge, design)};
}

/* The mdp's own splitting, order and grid, with the shortest polynomial that is good enough, or else the best. */
static MeshDesign follow_mdp(MeshJudge *judge, const Params *params, const MeshDesign *of_mdp, Remarks *remarks)
{
    MeshDesign trial = *of_mdp;
    trial.window.order = MIN(MAX(params->pme_order, MIN_SPLINE_ORDER), MAX_SPLINE_ORDER);
    if (trial.window.order != params->pme_order)
        error_cause(remarks_add(remarks, NOTE), NO_ORIGIN, "pme-order = %d runs as %d, since tarn has orders %d to %d",
                    params->pme_order, trial.window.order, MIN_SPLINE_ORDER, MAX_SPLINE_ORDER);

    const double asked = mesh_force_error(judge, of_mdp), attainable = fmax(asked, mesh_error_floor(judge));
    MeshDesign best = trial;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT(ewald_degrees) && least > GOOD_EXCESS * attainable; i++) {
        trial.screening = screening_like_ewald(trial.beta, ewald_degrees[i]);
        const double error = mesh_force_error(judge, &trial);
        if (error < least) {
            least = error;
            best = trial;
        }
    }
    if (least > NOTABLE_EXCESS * attainable)
        error_cause(remarks_add(remarks, NOTE), NO_ORIGIN,
                    "with -notunepme the estimated rms force error is %.2g kJ/mol/nm, %.2g more than ewald-rtol = %g "
                    "and pme-order = %d ask for on this grid. Tuned PME is more accurate",
                    least, least - asked, params->ewald_rtol, params->pme_order);
    return best;
}

static Jury jury_create(const Setup *setup, const State *state, bool on_gpu)
{
    const Params *params = setup->params;
    const Box box = state->globals.box;
    Jury jury = {.of_mdp = {.window = {.order = params->pme_order}, .beta = ewald_beta(params->ewald_rtol)}};
    grid_of_mdp(params, box, jury.of_mdp.size);
    for (int end = STATE_A; end <= (charges_change(setup->system) ? STATE_B : STATE_A); end++) {
        float *charge = charges_in_state(setup, end);
        MeshTask task = {
            .box = box, .cutoff_nm = longest_cutoff_nm(params), .n_atoms = setup->system->n_atoms, .on_gpu = on_gpu};
        for (int32_t i = 0; i < task.n_atoms; i++)
            task.n_charges += charge[i] != 0.0f;
        if (task.n_charges > 0) {
            MeshJudge *judge = mesh_judge_create(task.n_atoms, charge, state->position, box, task.cutoff_nm);
            task.error_to_beat = mesh_force_error(judge, &jury.of_mdp);
            jury.states[jury.n++] = (struct JudgedState){judge, task};
        }
        free(charge);
    }
    const struct JudgedState first = jury.states[0];
    if (jury.n > 1 && jury.states[1].task.error_to_beat > first.task.error_to_beat) {
        jury.states[0] = jury.states[1];
        jury.states[1] = first;
    }
    return jury;
}

static double count_points(const MeshDesign *design)
{
    return (double)design->size[0] * design->size[1] * design->size[2];
}

/* Refines the grid as far as any state needs, other than the one that it was tuned for. False if that is too far. */
static bool adapt(const Jury *jury, int tuned_for, MeshDesign *design)
{
    const double most_points = MOST_GROWTH * fmax(count_points(design), count_points(&jury->of_mdp));
    for (int k = 0; k < jury->n; k++)
        if (k != tuned_for && !mesh_adapt(jury->states[k].judge, &jury->states[k].task, most_points, design))
            return false;
    return true;
}

/* Where no design serves both states, the one with the larger error decides. */
static MeshDesign tune(const Jury *jury)
{
    MeshDesign tuned[N_END_STATES] = {0};
    for (int k = 0; k < jury->n; k++) {
        MeshDesign design = tuned[k] = mesh_tune(jury->states[k].judge, &jury->states[k].task);
        if (adapt(jury, k, &design))
            return design;
    }
    return tuned[0];
}

static MeshDesign follow_leader(const Jury *jury, const Choices *leader, Remarks *remarks)
{
    enum { NO_STATE = -1 };
    MeshDesign design = leader->mesh;
    const int *shared = leader->mesh.size;
    if (design.window.order == 0 || !leader->tune_pme || !adapt(jury, NO_STATE, &design)) {
        error_cause(
            remarks_add(remarks, NOTE), NO_ORIGIN,
            "PME is tuned for this simulation alone, since the first one's is not as accurate as this mdp asks. "
            "Their Coulomb energies agree only to within the errors of their meshes");
        return tune(jury);
    }
    if (memcmp(design.size, shared, sizeof design.size) != 0)
        error_cause(remarks_add(remarks, NOTE), NO_ORIGIN,
                    "PME has the splitting and order of the first simulation, but a finer grid than its %d x %d x %d, "
                    "which would be less accurate here than the mdp asks",
                    shared[0], shared[1], shared[2]);
    return design;
}

MeshDesign mesh_choose(Setup *setup, const State *state, SetupOptions options, Remarks *remarks)
{
    if (keeps_mesh(options) && options.earlier->mesh.window.order > 0) {
        setup->mesh_of_mdp = options.earlier->mesh_of_mdp;
        setup->mesh_chosen = options.earlier->mesh_chosen;
        return options.earlier->mesh;
    }
    const Jury jury = jury_create(setup, state, options.on_gpu);
    MeshJudge *judge = jury.states[0].judge;
    const MeshDesign design = !options.tune_pme ? follow_mdp(judge, setup->params, &jury.of_mdp, remarks)
                              : options.leader  ? follow_leader(&jury, options.leader, remarks)
                                                : tune(&jury);
    setup->mesh_of_mdp = summary_of(judge, &jury.of_mdp);
    setup->mesh_chosen = summary_of(judge, &design);
    for (int k = 0; k < jury.n; k++)
        mesh_judge_destroy(jury.states[k].judge);
    return design;
}
