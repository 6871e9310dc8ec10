/* The kinds of bonded term. */
#pragma once
#include "base/vector.h"

/* Each has an energy term of its own; a 1-4 pair has two. */
typedef enum {
    TERM_BOND,
    TERM_ANGLE,
    TERM_UREY_BRADLEY,
    TERM_PROPER,
    TERM_RYCKAERT_BELLEMANS,
    TERM_IMPROPER,
    TERM_PERIODIC_IMPROPER,
    TERM_CMAP,
    TERM_PAIR, /* up to here, those of all-atom force fields, which the GPU's quickest kernel takes */
    TERM_GROMOS_BOND,
    TERM_MORSE,
    TERM_CUBIC_BOND,
    TERM_HARMONIC, /* a spring that is no chemical bond */
    TERM_FENE,
    TERM_BOND_RESTRAINT,
    TERM_PLAIN_PAIR, /* [ pairs_nb ] */
    TERM_GROMOS_ANGLE,
    TERM_BOND_BOND,
    TERM_BOND_ANGLE,
    TERM_QUARTIC_ANGLE,
    TERM_LINEAR_ANGLE,
    TERM_RESTRICTED_ANGLE,
    TERM_FOURIER, /* Ryckaert-Bellemans under another name */
    TERM_RESTRICTED_DIHEDRAL,
    TERM_BENDING_TORSION,
    TERM_POSITION_RESTRAINT, /* from here on, those that a resumed run may change; any other goes just above */
    TERM_FLAT_BOTTOMED,
    TERM_ANGLE_RESTRAINT,
    TERM_Z_ANGLE_RESTRAINT,
    TERM_DIHEDRAL_RESTRAINT,
    N_TERM_KINDS
} TermKind;

enum { MAX_TERM_ATOMS = 5 };

FORMULA int term_arity(TermKind kind)
{
    switch (kind) {
    case TERM_POSITION_RESTRAINT:
    case TERM_FLAT_BOTTOMED:
        return 1;
    case TERM_BOND:
    case TERM_PAIR:
    case TERM_GROMOS_BOND:
    case TERM_MORSE:
    case TERM_CUBIC_BOND:
    case TERM_HARMONIC:
    case TERM_FENE:
    case TERM_BOND_RESTRAINT:
    case TERM_PLAIN_PAIR:
    case TERM_Z_ANGLE_RESTRAINT:
        return 2;
    case TERM_ANGLE:
    case TERM_UREY_BRADLEY:
    case TERM_GROMOS_ANGLE:
    case TERM_BOND_BOND:
    case TERM_BOND_ANGLE:
    case TERM_QUARTIC_ANGLE:
    case TERM_LINEAR_ANGLE:
    case TERM_RESTRICTED_ANGLE:
        return 3;
    case TERM_CMAP:
        return 5;
    default:
        return 4;
    }
}
