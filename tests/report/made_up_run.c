/* The files of a run that never was. */
#include "made_up_run.h"
#include "base/memory.h"
#include "io/edr.h"
#include "page/judge.h"
#include "page/sections.h"
#include "physics/units.h"
#include "tests/formats/samples.h"

enum { STEPS_A_FRAME = 500 };

double next_correlated(double value, double memory, uint64_t *random)
{
    const double radius = sqrt(-2.0 * log(1.0 - next_random(random)));
    return memory * value + sqrt(1.0 - memory * memory) * radius * cos(2.0 * PI * next_random(random));
}

static void write_log(const char *path, MadeUpRun run)
{
    FILE *log = fopen(path, "w");
    if (!log)
        abort();
    fprintf(
        log,
        "tarn 0.1.0, built without CUDA\nStarted:    2020-01-01 01:00:00 +0100 on here (2 cores)\n\n"
        "Parameters, as read from md.mdp\nintegrator = md\ndt = 0.002\nrvdw = 1\nnstenergy = %d\n%s\n"
        "Running on the CPU\n%d atoms, %d steps of 2 fs\n%s",
        STEPS_A_FRAME,
        run.coupling ? run.coupling
                     : "tcoupl = v-rescale\ntau-t = 1 1\nref-t = 300 300\npcoupl = C-rescale\n"
                       "pcoupltype = isotropic\ntau-p = 5\nref-p = 1\ncompressibility = 4.5e-5\n",
        MADE_UP_ATOMS, STEPS_A_FRAME * (run.n_frames - 1),
        run.ending
            ? run.ending
            : "Timed: the last 9 steps, in 2 s\n\nTime by stage\n  Pairs 9 1.5 1 1 75\n\nPerformance: 90 0.3 2 1\n");
    fclose(log);
}

void write_made_up_run(const char *stem, MadeUpRun run)
{
    EnergyLabel labels[MADE_UP_TERMS] = {{"Potential", "kJ/mol"},
                                         {"Kinetic En.", "kJ/mol"},
                                         {"Conserved En.", "kJ/mol"},
                                         {"Temperature", "K"},
                                         {"Pressure", "bar"},
                                         {"Constr. rmsd", ""},
                                         {"Box-X", "nm"},
                                         {"Volume", "nm^3"},
                                         {"Density", "kg/m^3"},
                                         {"T-Solute", "K"},
                                         {"", "K"}};
    snprintf(labels[MADE_UP_TERMS - 1].name, sizeof labels->name, "T-%s", run.group ? run.group : "Water");
    const EnergyTerms terms = {.n = MADE_UP_TERMS, .labels = labels, .params = &(Params){.dt_ps = 0.002}};
    const Phrase path = phrase("%s.edr", stem);
    Edr edr;
    Error err;
    edr_init(&edr, &terms, 0);
    require(edr_create(&edr, path.text, &err), &err);
    static const double memories[] = {0.6, 0.4, 0.4, 0.1, 0.85, 0.0};
    double noise[COUNT(memories)] = {0};
    for (int f = 0; f < run.n_frames; f++) {
        for (size_t k = 0; k < COUNT(noise); k++)
            noise[k] = next_correlated(noise[k], f > 0 ? memories[k] : 0.0, &run.seed);
        const double base_k = 300.0 - run.cold_start_k * exp(-f / 10.0);
        const double solute_k = base_k + run.excess_k[0] + 25.0 * noise[1],
                     water_k = base_k + run.excess_k[1] + 5.5 * noise[2];
        const double side_nm = 3.1 * (1.0 - run.shrinking * f / run.n_frames) * (1.0 + 0.0026 * noise[4]);
        const double all_k = 0.05 * solute_k + 0.95 * water_k, volume = side_nm * side_nm * side_nm;
        const double values[] = {-58000.0 + 60.0 * base_k + 200.0 * noise[0],
                                 25.0 * all_k,
                                 -32000.0 + run.drift * MADE_UP_ATOMS * f + 3.0 * noise[5],
                                 all_k,
                                 1.0 + run.excess_bar + 400.0 * noise[3],
                                 1e-6 + run.constraint_error,
                                 side_nm,
                                 volume,
                                 29700.0 / volume,
                                 solute_k,
                                 water_k};
        if (f < run.first_frame)
            continue;
        for (int k = 0; k < (f > 0 ? 2 : 1); k++)
            edr_sample(&edr, values);
        if (f % 4 == 3)
            edr_add_list(edr_add_block(&edr.blocks, 0), (EdrType)(f / 4 % 4), 3);
        require(edr_write(&edr, (int64_t)STEPS_A_FRAME * f, f, values, &err), &err);
    }
    require(edr_close(&edr, &err), &err);
    write_log(phrase("%s.log", stem).text, run);
}

Digest *judged(PageRequest request, double now_s, Error *err)
{
    Digest *digest = NEW(Digest, 1);
    if (digest_create(digest, request, now_s, err) != OK) {
        judged_destroy(digest);
        return NULL;
    }
    judge_course(digest);
    judge_physics(digest);
    return digest;
}

void judged_destroy(Digest *digest)
{
    digest_destroy(digest);
    free(digest);
}

char *page_text(const Digest *digest)
{
    char *text;
    size_t n;
    FILE *out = open_memstream(&text, &n);
    put_page(out, digest);
    fclose(out);
    return text;
}
