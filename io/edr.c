/* Writes GROMACS's energy file. */
#include "io/edr.h"
#include "base/memory.h"
#include "io/xdr.h"

#include <float.h>
#include <stdlib.h>

void edr_init(Edr *edr, const EnergyTerms *terms, int64_t first_step)
{
    *edr = (Edr){.terms = terms, .previous_step = first_step - 1, .since_previous = energy_statistics_create(terms->n)};
}

Status edr_create(Edr *edr, const char *path, Error *err)
{
    const EnergyTerms *terms = edr->terms;
    TRY(out_file_open(&edr->file, path, err));
    FILE *stream = edr->file.stream;
    xdr_put_int(stream, EDR_FILE_MAGIC);
    xdr_put_int(stream, EDR_VERSION);
    xdr_put_int(stream, terms->n);
    for (int i = 0; i < terms->n; i++) {
        xdr_put_string(stream, terms->labels[i].name);
        xdr_put_string(stream, terms->labels[i].unit);
    }
    return out_file_flush(&edr->file, err);
}

void edr_sample(Edr *edr, const double *values)
{
    energy_statistics_add(&edr->since_previous, values);
}

float edr_float(double value)
{
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

EdrBlock *edr_add_block(EdrBlocks *blocks, int id)
{
    RESERVE(blocks->of, blocks->capacity, blocks->n + 1);
    blocks->of[blocks->n] = (EdrBlock){.id = id};
    return &blocks->of[blocks->n++];
}

void *edr_add_list(EdrBlock *block, EdrType type, size_t n)
{
    EdrList *list = &block->lists[block->n_lists++];
    *list = (EdrList){type, n, allocate(n, edr_item_bytes(type))};
    return list->items;
}

static void put_block_header(FILE *stream, const EdrBlock *block)
{
    xdr_put_int(stream, block->id);
    xdr_put_int(stream, block->n_lists);
    for (const EdrList *list = block->lists; list < block->lists + block->n_lists; list++) {
        xdr_put_int(stream, (int32_t)list->type);
        xdr_put_int(stream, (int32_t)list->n);
    }
}

static void put_list(FILE *stream, const EdrList *list)
{
    for (size_t i = 0; i < list->n; i++)
        if (list->type == EDR_INT)
            xdr_put_int(stream, ((const int32_t *)list->items)[i]);
        else if (list->type == EDR_FLOAT)
            xdr_put_float(stream, ((const float *)list->items)[i]);
        else if (list->type == EDR_DOUBLE)
            xdr_put_double(stream, ((const double *)list->items)[i]);
        else
            xdr_put_int64(stream, ((const int64_t *)list->items)[i]);
}

static void put_and_free_blocks(FILE *stream, EdrBlocks *blocks)
{
    for (size_t b = 0; b < blocks->n; b++)
        for (int l = 0; l < blocks->of[b].n_lists; l++) {
            put_list(stream, &blocks->of[b].lists[l]);
            free(blocks->of[b].lists[l].items);
        }
    free(blocks->of);
    *blocks = (EdrBlocks){0};
}

Status edr_write(Edr *edr, int64_t step, double time_ps, const double *values, Error *err)
{
    FILE *stream = edr->file.stream;
    const EnergyStatistics *sums = &edr->since_previous;
    const bool with_sums = sums->n_samples > 1;
    xdr_put_float(stream, EDR_FRAME_MARK);
    xdr_put_int(stream, EDR_FRAME_MAGIC);
    xdr_put_int(stream, EDR_VERSION);
    xdr_put_double(stream, time_ps);
    xdr_put_int64(stream, step);
    xdr_put_int(stream, with_sums ? (int32_t)sums->n_samples : 0);
    xdr_put_int64(stream, edr->terms->rerun ? 1 : step - edr->previous_step);
    xdr_put_double(stream, edr->terms->params->dt_ps);
    xdr_put_int(stream, edr->terms->n);
    xdr_put_int(stream, 0); /* reserved */
    xdr_put_int(stream, (int32_t)edr->blocks.n);
    for (size_t b = 0; b < edr->blocks.n; b++)
        put_block_header(stream, &edr->blocks.of[b]);
    xdr_put_int(stream, edr->terms->n * (int32_t)(4 * sizeof(float))); /* a nominal size of the terms */
    xdr_put_int(stream, 0);                                            /* reserved */
    xdr_put_int(stream, 0);                                            /* reserved */
    for (int i = 0; i < edr->terms->n; i++) {
        xdr_put_float(stream, (float)values[i]);
        if (with_sums) { /* which may not fit a float, though the energies do */
            xdr_put_float(stream, edr_float(sums->squared_deviations[i]));
            xdr_put_float(stream, edr_float(sums->mean[i] * (double)sums->n_samples));
        }
    }
    put_and_free_blocks(stream, &edr->blocks);
    edr->previous_step = step;
    energy_statistics_clear(&edr->since_previous);
    return out_file_end_record(&edr->file, err);
}

Status edr_close(Edr *edr, Error *err)
{
    energy_statistics_destroy(&edr->since_previous);
    return out_file_close(&edr->file, err);
}
