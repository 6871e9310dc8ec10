/* A checkpoint is not taken for that of a system with another state B, or with other pull groups. */
#include "model/system_marks.h"
#include "reading.h"

#define WITH(atom, bond, length)                                                 \
    FORCE_FIELD MOLECULE "5 A 1 RES A2 1 " atom "\n[ bonds ]\n1 2 1 0.1 5 " bond \
                         "\n[ constraints ]\n3 4 1 0.1 " length "\n" ONE_COPY

static SystemMarks marks_of(Reading *r, const char *text)
{
    return system_marks(read_with(r, (TopologyOptions){.free_energy = true}, text), false);
}

static void expect_difference(SystemMarks first, SystemMarks second, const char *words, size_t index)
{
    const char *found = system_marks_differ(&first, &second, 5);
    EXPECT(found && strstr(found, words), "case %zu: wanted %s, got %s", index, words, found ? found : "none");
}

int main(void)
{
    enter_folder("marks_cover_state_b");
    Reading r = {0};
    static const struct {
        const char *text, *words;
    } changes[] = {
        {WITH("0.4 12 B 0.1 13", "0.2 6", "0.2"), "charges"},
        {WITH("0.5 12 B 0.2 13", "0.2 6", "0.2"), "charges"},
        {WITH("0.1 12 B 0.5 13", "0.2 6", "0.2"), "charges"},
        {WITH("0.5 12 B 0.1 14", "0.2 6", "0.2"), "masses"},
        {WITH("0.5 12 C 0.1 13", "0.2 6", "0.2"), "Lennard-Jones"},
        {WITH("0.5 12 B 0.1 13", "0.2 7", "0.2"), "bonded"},
        {WITH("0.5 12 B 0.1 13", "0.2 6", "0.3"), "constraints"},
    };
    const SystemMarks plain = marks_of(&r, WITH("0.5 12 B 0.1 13", "0.2 6", "0.2"));

    PullGroup groups[] = {{0}, {2, (int32_t[]){0, 1}, NULL, 0, false}, {1, (int32_t[]){2}, NULL, 0, false}};
    System pulled = r.system;
    pulled.pull = &(Pull){.n_groups = COUNT(groups), .groups = groups};
    const SystemMarks with_pull = system_marks(&pulled, false);
    expect_difference(plain, with_pull, "pull groups", 0);
    groups[1].weights = (double[]){1.0, 2.0};
    expect_difference(with_pull, system_marks(&pulled, false), "pull groups", 1);
    groups[1].weights = NULL;
    groups[1].atoms[1] = 2;
    groups[2].atoms[0] = 1;
    expect_difference(with_pull, system_marks(&pulled, false), "pull groups", 2);

    for (size_t c = 0; c < COUNT(changes); c++)
        expect_difference(plain, marks_of(&r, changes[c].text), changes[c].words, c);
    forget(&r);
    return test_result();
}
