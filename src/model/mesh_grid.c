#include "model/mesh_grid.h"

#include "base/memory.h"

void box_lengths(Box box, double lengths[3])
{
    lengths[0] = box.ax;
    lengths[1] = hypot(box.bx, box.by);
    lengths[2] = hypot(hypot(box.cx, box.cy), box.cz);
}

/* A few small sizes, and beyond them a few more, doubled as often as it takes. */
static int grompp_size(int least)
{
    static const int small[] = {6, 8, 10, 12, 14, 16, 20, 24, 25, 28, 32, 36, 40, 42, 44};
    static const int doubled[] = {48, 50, 52, 54, 56, 60, 64, 70, 72, 75, 80, 81, 84};
    for (size_t i = 0; i < COUNT(small); i++)
        if (small[i] >= least)
            return small[i];
    for (int factor = 1;; factor *= 2)
        for (size_t i = 0; i < COUNT(doubled); i++) {
            const int size = factor * doubled[i];
            if (size >= least && size % 4 == 0 && size != 140)
                return size;
        }
}

void grid_of_mdp(const Params *params, Box box, int size[3])
{
    double lengths[3];
    box_lengths(box, lengths);
    for (int d = 0; d < 3; d++) {
        size[d] = params->fourier_size[d];
        if (size[d] == 0) {
            const int least = (int)fmin(lengths[d] / params->fourier_spacing_nm + 0.999, 1 << 20);
            size[d] = grompp_size(MAX(least, 2 * (params->pme_order - 1)));
        }
    }
}

/* Even, with the factors 2 and 3 and at most one 5. */
int quick_size_from(int least, int multiple)
{
    for (int size = MAX(least, 8);; size++) {
        int rest = size % 5 == 0 ? size / 5 : size;
        for (int factor = 2; factor <= 3; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1 && size % 2 == 0 && size % multiple == 0)
            return size;
    }
}
