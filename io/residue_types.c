/* Which residues count as protein, nucleic acid, water or ion. */
#include "io/residue_types.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A line holds a type, then its residues. */
static const char KNOWN_RESIDUES[] =
    "Protein ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL\n"
    /* states of protonation and bonding */
    "Protein ARGN ASH ASN1 ASP1 ASPH ASPP CYM CYN CYS1 CYS2 CYSH CYX GLH GLUH GLUP HID HIE HIP HIS1 HISA HISB HISD\n"
    "Protein HISE HISH HISP HSD HSE HSP LSN LYN LYP LYSH LYSN PHEH PHEU TRPH TRPU TYRH TYRU\n"
    /* caps and rarer amino acids */
    "Protein ACE CT3 NAC NH2 NHE NME ABU AIB DAB DALA HYP MELEU MEVAL ORN PGLU PHL\n"
    /* Amber's termini */
    "Protein NALA NARG NASN NASP NASPH NCYS NCYS2 NDAB NGLN NGLU NGLUH NGLY NHID NHIE NHIP NHISD NHISE NHISH NHYP\n"
    "Protein NILE NLEU NLYS NLYSN NMET NORN NPHE NPRO NSER NTHR NTRP NTYR NVAL\n"
    "Protein CALA CARG CASN CASP CASPH CCYS CCYS2 CDAB CGLN CGLU CGLUH CGLY CHID CHIE CHIP CHISD CHISE CHISH CHYP\n"
    "Protein CILE CLEU CLYS CLYSN CMET CORN CPHE CPRO CSER CTHR CTRP CTYR CVAL\n"
    "DNA DA DA3 DA5 DAN DC DC3 DC5 DCN DG DG3 DG5 DGN DT DT3 DT5 DTN\n"
    "RNA A C G U RA RA3 RA5 RAN RC RC3 RC5 RCN RG RG3 RG5 RGN RU RU3 RU5 RUN RT3 RT5 RTN\n"
    "Water HOH OHH SOL T3H T3P T4P T5P TIP WAT\n"
    "Ion BR CA CL CL- CS CU CU1 Cal F I IB+ K LI MG NA NA+ OH RB ZN\n";

static void add(ResidueTypes *types, const char *residue, const char *type)
{
    RESERVE(types->items, types->capacity, types->n + 1);
    types->items[types->n++] = (ResidueType){.residue = residue, .type = type};
}

static void take_known_residues(ResidueTypes *types)
{
    types->text = text_of_string(KNOWN_RESIDUES, NULL);
    for (char *line; (line = text_next_line(&types->text));) {
        const char *type = next_word(&line);
        for (const char *residue; (residue = next_word(&line));)
            add(types, residue, type);
    }
}

Status residue_types_read(ResidueTypes *types, const char *path, Error *err)
{
    *types = (ResidueTypes){0};
    if (!path) {
        take_known_residues(types);
        return OK;
    }
    TRY(text_read(&types->text, path, NO_ORIGIN, err));
    for (char *line; (line = text_next_line(&types->text));) {
        char *words[2];
        const size_t n_words = split_words(without_comment(line), words, COUNT(words));
        if (n_words == COUNT(words)) {
            add(types, words[0], words[1]);
        } else if (n_words > 0) {
            error_cause(err, types->text.origin, "this line should have 2 words, and has %zu", n_words);
            error_cure(err, "give a residue and its type, as in: ALA Protein");
            return BAD_INPUT;
        }
    }
    return OK;
}

void residue_types_destroy(ResidueTypes *types)
{
    free(types->items);
    text_destroy(&types->text);
    *types = (ResidueTypes){0};
}

const char *residue_type(const ResidueTypes *types, const char *residue)
{
    for (size_t i = 0; i < types->n; i++)
        if (strcmp(types->items[i].residue, residue) == 0)
            return types->items[i].type;
    return "Other";
}
