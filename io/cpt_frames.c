/* Reads a checkpoint, GROMACS's or tarn's, as far as GROMACS's format goes. */
#include "base/memory.h"
#include "io/cpt.h"
#include "io/cpt_layout.h"
#include "io/frame_source.h"

#include <stdlib.h>
#include <string.h>

/* The versions that lengthened the header. */
enum { HAS_CHAINS = 10, HAS_BAROSTAT_CHAINS, HAS_HOST, HAS_PRECISION, HAS_LAMBDAS, HAS_ESSENTIAL_DYNAMICS, HAS_SWAP };
enum { HAS_AWH = 17, HAS_PULL, HAS_MODULAR = 22 };

enum { N_LEADING_STRINGS = 6, PROGRAM_STRING = 4 };

typedef struct {
    CptSummary summary;
    int chain_length; /* of each Nose-Hoover thermostat */
    int32_t flags;
} Header;

static Status refuse(const FrameSource *source, const char *cause, Error *err)
{
    error_cause(err, (Origin){source->path, 0}, "%s", cause);
    error_cure(err, "convert it with `gmx trjconv -f %s -o start.trr`, and use that", source->path);
    return BAD_INPUT;
}

static Status damaged(const FrameSource *source, Error *err)
{
    return cpt_damaged(source->path, source->in.ran_out, err);
}

static void skip_ints(XdrInput *in, int n)
{
    xdr_skip(in, n * (int64_t)sizeof(int32_t));
}

static bool next_string_is_tarn(XdrInput *in)
{
    const int32_t length = xdr_get_int(in);
    char word[sizeof CPT_PROGRAM - 1];
    if (length != sizeof word) {
        xdr_skip(in, length);
        return false;
    }
    xdr_get_bytes(in, word, sizeof word);
    return memcmp(word, CPT_PROGRAM, sizeof word) == 0;
}

static Status get_header(FrameSource *source, FrameHead *head, Header *header, Error *err)
{
    XdrInput *in = &source->in;
    CptSummary *summary = &header->summary;
    if (cpt_check_seal(in) == SEAL_BROKEN)
        return damaged(source, err);
    if (xdr_get_int(in) != CPT_MAGIC && !in->ran_out)
        return frame_unrecognised(source, head, err);
    for (int i = 0; i < N_LEADING_STRINGS; i++)
        summary->by_tarn |= next_string_is_tarn(in) && i == PROGRAM_STRING;
    const int32_t version = xdr_get_int(in);
    if (in->ran_out)
        return damaged(source, err);
    if (version < CPT_OLDEST_VERSION || version > CPT_NEWEST_VERSION) {
        char cause[128];
        snprintf(cause, sizeof cause, "the checkpoint has version %d, and tarn reads %d to %d (up to GROMACS 2026)",
                 version, CPT_OLDEST_VERSION, CPT_NEWEST_VERSION);
        return refuse(source, cause, err);
    }
    skip_ints(in, version >= HAS_PRECISION);
    if (version >= HAS_HOST)
        xdr_skip(in, xdr_get_int(in));
    head->frame.n_atoms = summary->n_atoms = xdr_get_int(in);
    summary->n_thermostats = xdr_get_int(in);
    header->chain_length = version >= HAS_CHAINS ? xdr_get_int(in) : 1;
    skip_ints(in, (version >= HAS_BAROSTAT_CHAINS) + (version >= HAS_LAMBDAS) + 1); /* the last is the integrator */
    summary->part = xdr_get_int(in);
    head->frame.step = summary->step = xdr_get_int64(in);
    head->frame.time_ps = summary->time_ps = xdr_get_real(in, sizeof(double));
    skip_ints(in, 5); /* the decomposition */
    header->flags = xdr_get_int(in);
    /* Always there: the flags of the kinetic energies and of the history of energies. */
    skip_ints(in, 2 + (version >= HAS_LAMBDAS) + (version >= HAS_ESSENTIAL_DYNAMICS) + (version >= HAS_SWAP) +
                      (version >= HAS_AWH) + (version >= HAS_PULL));
    if (version >= HAS_MODULAR && xdr_get_int(in) != 0)
        return refuse(source, "tarn does not read checkpoints of GROMACS's modular simulator (integrator md-vv)", err);
    return in->ran_out || head->frame.n_atoms < 1 ? damaged(source, err) : OK;
}

static bool scan_entry(XdrInput *in, int entry, FrameHead *head)
{
    const int64_t count = (uint32_t)xdr_get_int(in);
    const int32_t type = xdr_get_int(in);
    const int item_bytes = type == CPT_DOUBLE ? sizeof(double) : sizeof(float);
    const bool real = type == CPT_FLOAT || type == CPT_DOUBLE;
    if (entry == CPT_BOX) {
        xdr_get_reals(in, item_bytes, (double *)head->frame.box, 9);
        head->real_bytes = item_bytes;
        return real && count == 9;
    }
    const int64_t place = in->at;
    xdr_skip(in, count * item_bytes);
    if (entry != CPT_POSITIONS && entry != CPT_VELOCITIES)
        return real || type == CPT_INT;
    const Series series = entry == CPT_POSITIONS ? SERIES_POSITION : SERIES_VELOCITY;
    head->has[series] = true;
    head->place[series] = place;
    return real && item_bytes == head->real_bytes && count == 3 * (int64_t)head->frame.n_atoms;
}

static Status cpt_scan(FrameSource *source, FrameHead *head, Error *err)
{
    XdrInput *in = &source->in;
    if (source->n_frames > 0) {
        head->extent = NO_MORE_FRAMES;
        return OK;
    }
    Header header = {0};
    TRY(get_header(source, head, &header, err));
    for (int entry = 0; entry <= CPT_VELOCITIES; entry++)
        if (header.flags >> entry & 1 && !scan_entry(in, entry, head))
            return damaged(source, err);
    /* What lies between is of no use here, and differs from one release to the next. */
    while (xdr_get_int(in) != CPT_FOOTER && !in->ran_out) {
    }
    return in->ran_out || !head->has[SERIES_POSITION] ? damaged(source, err) : OK;
}

const FrameFormat cpt_frames = {.scan = cpt_scan, .load = load_xdr_series};

/* Keeps what the coupling needs of an entry. GROMACS counts the work that the system has done. */
static bool get_coupling_entry(XdrInput *in, int entry, Header *header)
{
    const int64_t count = (uint32_t)xdr_get_int(in);
    const int item_bytes = xdr_get_int(in) == CPT_DOUBLE ? sizeof(double) : sizeof(float);
    Globals *globals = &header->summary.coupling;
    const bool is_work = entry == CPT_THERMOSTAT_WORK || entry == CPT_BAROSTAT_WORK;
    const bool is_chain = entry == CPT_NOSE_HOOVER_XI || entry == CPT_NOSE_HOOVER_RATE;
    if (entry == CPT_BOX_VELOCITY) {
        double v[3][3];
        xdr_get_reals(in, item_bytes, (double *)v, 9);
        globals->box_velocity = (Box){v[0][0], v[1][0], v[1][1], v[2][0], v[2][1], v[2][2]};
        return count == 9 && isfinite(v[0][0] + v[1][0] + v[1][1] + v[2][0] + v[2][1] + v[2][2]);
    }
    if (!is_work && !is_chain) {
        xdr_skip(in, count * item_bytes);
        return true;
    }
    for (int64_t k = 0; k < count && !in->ran_out; k++) {
        const double value = xdr_get_real(in, item_bytes);
        if (!isfinite(value) || (is_chain && header->chain_length < 1))
            return false;
        if (is_work) {
            *(entry == CPT_THERMOSTAT_WORK ? &globals->thermostat_work : &globals->barostat_work) -= value;
        } else if (k % header->chain_length == 0 && k / header->chain_length < MAX_THERMOSTATS) {
            NoseHoover *thermostat = &globals->nose_hoover[k / header->chain_length];
            *(entry == CPT_NOSE_HOOVER_XI ? &thermostat->xi : &thermostat->rate) = value;
        }
    }
    return true;
}

static Status get_summary(FrameSource *source, CptSummary *summary, Error *err)
{
    Header header = {0};
    TRY(get_header(source, &(FrameHead){.number = 1}, &header, err));
    for (int entry = 0; entry <= CPT_BAROSTAT_WORK; entry++)
        if (header.flags >> entry & 1 && !get_coupling_entry(&source->in, entry, &header))
            return damaged(source, err);
    *summary = header.summary;
    const bool sound = !source->in.ran_out && summary->step >= 0 && summary->part >= 0 && isfinite(summary->time_ps);
    return sound ? OK : damaged(source, err);
}

Status cpt_read_summary(const char *path, CptSummary *summary, Error *err)
{
    FrameSource source = {.path = path};
    Status status = xdr_open(&source.in, path, err);
    if (status == OK)
        status = get_summary(&source, summary, err);
    xdr_close(&source.in);
    return status;
}

static bool is_finite_centre(const double centre_nm[3])
{
    return isfinite(centre_nm[0] + centre_nm[1] + centre_nm[2]);
}

/* mdrun leaves NaN for a group whose own centre it has not needed. False if this run needs one of those. */
static bool settle_unused_centres(const Pull *pull, double (*centres_nm)[3])
{
    for (const PullCoordinate *c = pull->coordinates; c < pull->coordinates + pull->n_coordinates; c++)
        for (int k = c->geometry == PULL_CYLINDER; k < c->n_groups; k++)
            if (c->groups[k] > 0 && !is_finite_centre(centres_nm[c->groups[k]]))
                return false;
    for (int g = 0; g < pull->n_groups; g++)
        if (!is_finite_centre(centres_nm[g]))
            memset(centres_nm[g], 0, sizeof centres_nm[g]);
    return true;
}

static Status get_pull_centres(FrameSource *source, const Pull *pull, double (**centres_nm)[3], Error *err)
{
    XdrInput *in = &source->in;
    Header header = {0};
    TRY(get_header(source, &(FrameHead){.number = 1}, &header, err));
    if (!(header.flags >> CPT_PULL_CENTRES & 1))
        return OK;
    for (int entry = 0; entry < CPT_PULL_CENTRES; entry++)
        if (header.flags >> entry & 1)
            get_coupling_entry(in, entry, &header);
    if (xdr_get_int(in) == 3 * pull->n_groups && xdr_get_int(in) == CPT_DOUBLE) {
        double(*found_nm)[3] = allocate((size_t)pull->n_groups, sizeof *found_nm);
        xdr_get_reals(in, sizeof(double), (double *)found_nm, 3 * (size_t)pull->n_groups);
        if (settle_unused_centres(pull, found_nm))
            *centres_nm = found_nm;
        else
            free(found_nm);
    }
    return in->ran_out ? damaged(source, err) : OK;
}

Status cpt_read_pull_centres(const char *path, const Pull *pull, double (**centres_nm)[3], Error *err)
{
    FrameSource source = {.path = path};
    *centres_nm = NULL;
    Status status = xdr_open(&source.in, path, err);
    if (status == OK)
        status = get_pull_centres(&source, pull, centres_nm, err);
    xdr_close(&source.in);
    return status;
}
