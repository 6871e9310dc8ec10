/* The barostats. A strain is the matrix e that takes each row x, of a place or of the box, to x (1 + e). */
#pragma once
#include "physics/governor.h"
#include "physics/random.h"
#include "physics/units.h"

typedef struct {
    int n_lengths;      /* that change by themselves: 1, isotropic; 2, x with y, and z; 3, and the angles too */
    bool holds_tension; /* with two lengths: XX and YY of the reference are a tension, bar nm */
    bool has_inertia;   /* Parrinello-Rahman */
    double interval_ps, tau_ps;
    double own_kt;                   /* of C-rescale, kJ/mol; negative: that of the first bath */
    double strain_per_bar[N_TENSOR]; /* compressibility times interval over tau */
    double reference_bar[N_TENSOR];
} Barostat;

/* C-rescale strains the volume, or else the area and the height. */
enum { N_STRAIN_MODES = 2 };

/* C-rescale's changes of the logarithms. For some, the pressure is sampled in the step after too. */
typedef struct {
    double last[N_STRAIN_MODES], pv_before[N_STRAIN_MODES]; /* the latter is pressure times volume, kJ/mol */
    double squares, sampled_squares;                        /* summed over all, and over those sampled */
    double sampled_response;                                /* the sum of the strain times the change of pv */
    double elastic_work;                                    /* kJ/mol, of all up to the last sample */
} StrainRecord;

FORMULA double trace(const double t[N_TENSOR])
{
    return t[XX] + t[YY] + t[ZZ];
}

FORMULA double lateral(const double t[N_TENSOR])
{
    return 0.5 * (t[XX] + t[YY]);
}

FORMULA Box diagonal_box(double x, double y, double z)
{
    const Box box = {x, 0.0, y, 0.0, 0.0, z};
    return box;
}

FORMULA void box_to_tensor(Box box, double t[N_TENSOR])
{
    t[XX] = box.ax;
    t[YY] = box.by;
    t[ZZ] = box.cz;
    t[XY] = box.bx;
    t[XZ] = box.cx;
    t[YZ] = box.cy;
}

FORMULA Box box_of_tensor(const double t[N_TENSOR])
{
    const Box box = {t[XX], t[XY], t[YY], t[XZ], t[YZ], t[ZZ]};
    return box;
}

/* p + s q */
FORMULA Box box_add_scaled(Box p, double s, Box q)
{
    const Box sum = {p.ax + s * q.ax, p.bx + s * q.bx, p.by + s * q.by,
                     p.cx + s * q.cx, p.cy + s * q.cy, p.cz + s * q.cz};
    return sum;
}

FORMULA Box box_product(Box p, Box q)
{
    const Box product = {p.ax * q.ax,
                         p.bx * q.ax + p.by * q.bx,
                         p.by * q.by,
                         p.cx * q.ax + p.cy * q.bx + p.cz * q.cx,
                         p.cy * q.by + p.cz * q.cy,
                         p.cz * q.cz};
    return product;
}

/* The same lattice, with no vector that leans by much more than half of an earlier one, as GROMACS wants it. The brick
 * of position_to_nm stays the same. */
FORMULA Box box_reduced(Box box)
{
    const double most_tilt = 0.5005;
    const double c_in_b = fabs(box.cy) > most_tilt * box.by ? rint(box.cy / box.by) : 0.0;
    box.cy -= c_in_b * box.by;
    box.cx -= c_in_b * box.bx;
    box.cx -= fabs(box.cx) > most_tilt * box.ax ? rint(box.cx / box.ax) * box.ax : 0.0;
    box.bx -= fabs(box.bx) > most_tilt * box.ax ? rint(box.bx / box.ax) * box.ax : 0.0;
    return box;
}

/* The sum of the products of the components. */
FORMULA double contraction(Box strain, const double t[N_TENSOR])
{
    return strain.ax * t[XX] + strain.by * t[YY] + strain.cz * t[ZZ] + strain.bx * t[XY] + strain.cx * t[XZ] +
           strain.cy * t[YZ];
}

/* Berendsen et al., J. Chem. Phys. 81, 3684. The shear above the diagonal is turned to below it. */
FORMULA Box berendsen_strain(const Barostat *barostat, Box box, const double p_bar[N_TENSOR])
{
    const double *per_bar = barostat->strain_per_bar, *reference = barostat->reference_bar;
    if (barostat->holds_tension) {
        const double z = per_bar[ZZ] * (p_bar[ZZ] - reference[ZZ]);
        const double relaxed = per_bar[ZZ] != 0.0 ? barostat->interval_ps / barostat->tau_ps : 0.0;
        const double normal_bar = p_bar[ZZ] + relaxed * (reference[ZZ] - p_bar[ZZ]);
        const double x = 0.5 * per_bar[XX] * (lateral(p_bar) - normal_bar + reference[XX] / ((1.0 + z) * box.cz));
        return diagonal_box(x, x, z);
    }
    double e[N_TENSOR];
    UNROLL
    for (int c = 0; c < N_TENSOR; c++) {
        const double felt_bar = c <= ZZ && barostat->n_lengths == 1  ? trace(p_bar) / 3
                                : c < ZZ && barostat->n_lengths == 2 ? lateral(p_bar)
                                                                     : p_bar[c];
        e[c] = per_bar[c] * (felt_bar - reference[c]) * (c <= ZZ ? 1.0 / 3 : 2.0 / 3);
    }
    return box_of_tensor(e);
}

FORMULA double mode_axes(const Barostat *barostat, int mode)
{
    return mode == 1 ? 1.0 : barostat->n_lengths == 1 ? 3.0 : 2.0;
}

FORMULA double mode_pressure_bar(const Barostat *barostat, int mode, const double p_bar[N_TENSOR])
{
    return mode == 1 ? p_bar[ZZ] : barostat->n_lengths == 1 ? trace(p_bar) / 3 : lateral(p_bar);
}

/* Bernetti and Bussi, J. Chem. Phys. 153, 114107. Adds the work of the present pressure to *work, kJ/mol.
 *
 * The pressure fluctuates, so its pull is noise too, which at GROMACS's default interval widens the volume's
 * distribution. The random part leaves room for it: together they have the covariance that the temperature asks for. */
FORMULA Box c_rescale_strain(const Barostat *barostat, double kt, Box box, const double p_bar[N_TENSOR], Random random,
                             StrainRecord *record, double *work)
{
    const double volume_nm3 = box_volume(box), *reference = barostat->reference_bar;
    const bool isotropic = barostat->n_lengths == 1;
    double pull[N_STRAIN_MODES] = {0.0, 0.0}, noise[N_STRAIN_MODES] = {0.0, 0.0};
    double pull_squared = 0.0, noise_along_pull = 0.0; /* in units of the spread */
    UNROLL
    for (int mode = 0; mode < N_STRAIN_MODES; mode++) {
        if (mode == 1 && isotropic)
            break;
        const int axis = mode == 0 ? XX : ZZ;
        const double per_bar = barostat->strain_per_bar[axis] * mode_axes(barostat, mode) * (1.0 / 3);
        const double aim_bar =
            mode == 0 && barostat->holds_tension ? reference[ZZ] - reference[XX] / box.cz : reference[axis];
        const double variance = 2.0 * per_bar * BAR_PER_KJ_MOL_NM3 * kt / volume_nm3;
        const double per_variance = variance > 0.0 ? 1.0 / variance : 0.0;
        pull[mode] = per_bar * (mode_pressure_bar(barostat, mode, p_bar) - aim_bar);
        noise[mode] = sqrt(variance) * random_normal(&random);
        pull_squared += pull[mode] * pull[mode] * per_variance;
        noise_along_pull += pull[mode] * noise[mode] * per_variance;
    }
    const double withheld = noise_along_pull / (pull_squared < 1.0 ? 1.0 + sqrt(1.0 - pull_squared) : pull_squared);
    double stretch[N_STRAIN_MODES] = {0.0, 0.0};
    UNROLL
    for (int mode = 0; mode < N_STRAIN_MODES; mode++) {
        if (mode == 1 && isotropic)
            break;
        const double strain = (1.0 - withheld) * pull[mode] + noise[mode];
        const double pv = mode_pressure_bar(barostat, mode, p_bar) * volume_nm3 * (1.0 / BAR_PER_KJ_MOL_NM3);
        record->last[mode] = strain;
        record->pv_before[mode] = pv;
        record->squares += strain * strain;
        *work -= pv * strain;
        stretch[mode] = exp(strain / mode_axes(barostat, mode)) - 1.0;
    }
    return diagonal_box(stretch[0], stretch[0], isotropic ? stretch[0] : stretch[1]);
}

/* C-rescale's work is -P dV, with the mean of the pressures before and after it acts. What that adds to the work of the
 * pressure before is half the stiffness times the squared strain, which comes to far more than the integrator's error;
 * the samples give the stiffness. */
FORMULA void sample_stiffness(const Barostat *barostat, Box box, const double p_bar[N_TENSOR], StrainRecord *record)
{
    UNROLL
    for (int mode = 0; mode < N_STRAIN_MODES; mode++) {
        const double pv = mode_pressure_bar(barostat, mode, p_bar) * box_volume(box) * (1.0 / BAR_PER_KJ_MOL_NM3);
        record->sampled_squares += record->last[mode] * record->last[mode];
        record->sampled_response += record->last[mode] * (pv - record->pv_before[mode]);
    }
}

FORMULA double elastic_work_of(const StrainRecord *record)
{
    return record->sampled_squares > 0.0 ? -0.5 * record->sampled_response / record->sampled_squares * record->squares
                                         : 0.0;
}

/* Parrinello and Rahman, J. Appl. Phys. 52, 7182, in GROMACS's form. This is the inverse mass of a component of the
 * box, 1/(bar nm ps^2). */
FORMULA double box_inverse_mass(const Barostat *barostat, Box box, int component)
{
    return 4.0 * PI * PI * barostat->strain_per_bar[component] /
           (3.0 * barostat->interval_ps * barostat->tau_ps * fmax(box.ax, fmax(box.by, box.cz)));
}

/* What the box presses against. As in GROMACS, a tension is spread over the box's width, not over its height. */
FORMULA void outer_pressure(const Barostat *barostat, Box box, const double p_bar[N_TENSOR], double outer[N_TENSOR])
{
    UNROLL
    for (int c = 0; c < N_TENSOR; c++)
        outer[c] = barostat->reference_bar[c];
    if (barostat->holds_tension) {
        outer[XX] = p_bar[ZZ] - outer[XX] / box.ax;
        outer[YY] = p_bar[ZZ] - outer[YY] / box.by;
    }
}

/* The part of the outer pressure whose work is a function of the volume. */
FORMULA double hydrostatic_bar(const Barostat *barostat)
{
    return barostat->holds_tension ? barostat->reference_bar[ZZ] : trace(barostat->reference_bar) / 3;
}

/* The box's velocity one interval on. */
FORMULA Box pushed_box(const Barostat *barostat, Box box, Box velocity, const double p_bar[N_TENSOR])
{
    double excess[N_TENSOR], gain[N_TENSOR];
    outer_pressure(barostat, box, p_bar, excess);
    UNROLL
    for (int c = 0; c < N_TENSOR; c++) {
        excess[c] = (c < ZZ && barostat->holds_tension ? lateral(p_bar) : p_bar[c]) - excess[c];
        gain[c] = barostat->interval_ps * box_volume(box) * box_inverse_mass(barostat, box, c);
    }
    /* The inverse box, transposed, times the excess; what stands above the diagonal is added to its mirror image. */
    const Box r = box_inverse(box);
    Box force = {r.ax * excess[XX] + r.bx * excess[XY] + r.cx * excess[XZ],
                 (r.by + r.ax) * excess[XY] + (r.cy * excess[XZ] + r.bx * excess[YY] + r.cx * excess[YZ]),
                 r.by * excess[YY] + r.cy * excess[YZ],
                 (r.cz + r.ax) * excess[XZ] + (r.bx * excess[YZ] + r.cx * excess[ZZ]),
                 (r.cz + r.by) * excess[YZ] + r.cy * excess[ZZ],
                 r.cz * excess[ZZ]};
    if (barostat->n_lengths < 3) {
        const double in_plane = force.ax * r.ax + force.by * r.by;
        const double relative = barostat->n_lengths == 1 ? (in_plane + force.cz * r.cz) / 3 : in_plane / 2;
        force.ax = relative * box.ax;
        force.by = relative * box.by;
    }
    const Box pushed = {velocity.ax + gain[XX] * force.ax, velocity.bx + gain[XY] * force.bx,
                        velocity.by + gain[YY] * force.by, velocity.cx + gain[XZ] * force.cx,
                        velocity.cy + gain[YZ] * force.cy, velocity.cz + gain[ZZ] * force.cz};
    if (barostat->n_lengths == 3 || barostat->holds_tension)
        return pushed;
    Box in_shape = box_scaled(box, pushed.ax * r.ax);
    if (barostat->n_lengths == 2)
        in_shape.cz = pushed.cz;
    return in_shape;
}

/* Of one interval at this velocity. */
FORMULA Box coasting_strain(const Barostat *barostat, Box box, Box velocity)
{
    return box_scaled(box_product(box_inverse(box), velocity), barostat->interval_ps);
}

/* What the outer pressure does in that strain beyond its hydrostatic part, kJ/mol. */
FORMULA double shearing_work(const Barostat *barostat, Box box, Box strain, const double p_bar[N_TENSOR])
{
    double outer[N_TENSOR];
    outer_pressure(barostat, box, p_bar, outer);
    const double dilation = strain.ax + strain.by + strain.cz;
    return (hydrostatic_bar(barostat) * dilation - contraction(strain, outer)) * box_volume(box) / BAR_PER_KJ_MOL_NM3;
}

/* The components of the box that move by themselves, and the roots of their masses in pushed_box, (kJ/mol)^1/2 ps/nm.
 */
typedef struct {
    int n, component[N_TENSOR];
    double root_mass[N_TENSOR];
} BoxModes;

FORMULA BoxModes box_modes(const Barostat *barostat, Box box)
{
    /* What pushed_box makes of a force on each, over W^-1. */
    double response[N_TENSOR] = {1.0, 1.0, 1.0, 0.0, 0.0, 0.0};
    if (barostat->n_lengths == 3) {
        response[XY] = 1.0 + box.by / box.ax;
        response[XZ] = 1.0 + box.cz / box.ax;
        response[YZ] = 1.0 + box.cz / box.by;
    } else {
        const double y = box.ax / box.by, z = box.ax / box.cz;
        response[XX] = barostat->n_lengths == 1 ? (1.0 + y * y + z * z) * (1.0 / 9) : (1.0 + y * y) * 0.25;
        response[YY] = 0.0;
        response[ZZ] = barostat->n_lengths == 1 ? 0.0 : 1.0;
    }
    BoxModes modes;
    modes.n = 0;
    for (int c = 0; c < N_TENSOR; c++)
        if (response[c] > 0.0 && barostat->strain_per_bar[c] > 0.0) {
            modes.component[modes.n] = c;
            modes.root_mass[modes.n++] =
                1.0 / sqrt(BAR_PER_KJ_MOL_NM3 * response[c] * box_inverse_mass(barostat, box, c));
        }
    return modes;
}

FORMULA void box_speeds(const BoxModes *modes, Box velocity, double speeds[N_TENSOR])
{
    double v[N_TENSOR];
    box_to_tensor(velocity, v);
    for (int m = 0; m < modes->n; m++)
        speeds[m] = modes->root_mass[m] * v[modes->component[m]];
}

/* Sets the modes' components of the velocity; pushed_box makes the others follow. Returns the work, kJ/mol. */
FORMULA double govern_box(const Barostat *barostat, double dt_ps, double kt, Box box, double *friction, Box *velocity)
{
    const BoxModes modes = box_modes(barostat, box);
    const Pace pace = {barostat->interval_ps, barostat->tau_ps, dt_ps, 1.0};
    double speeds[N_TENSOR], v[N_TENSOR];
    box_speeds(&modes, *velocity, speeds);
    const double work = govern(pace, kt, modes.n, friction, speeds);
    box_to_tensor(*velocity, v);
    for (int m = 0; m < modes.n; m++)
        v[modes.component[m]] = speeds[m] / modes.root_mass[m];
    *velocity = box_of_tensor(v);
    return work;
}

/* The box's kinetic energy, and P V; kJ/mol. */
FORMULA double box_energy(const Barostat *barostat, Box box, Box velocity)
{
    const BoxModes modes = box_modes(barostat, box);
    double speeds[N_TENSOR], energy = hydrostatic_bar(barostat) * box_volume(box) / BAR_PER_KJ_MOL_NM3;
    box_speeds(&modes, velocity, speeds);
    for (int m = 0; m < modes.n; m++)
        energy += 0.5 * speeds[m] * speeds[m];
    return energy;
}
