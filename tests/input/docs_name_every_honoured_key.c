/* docs/input.md keeps up with the table of options. */
#include "io/mdp_options.h"
#include "io/text.h"
#include "tests/support/expect.h"

#include <string.h>

int main(void)
{
    Text docs;
    Error err;
    const Status status = text_read(&docs, TARN_SOURCE "/docs/input.md", NO_ORIGIN, &err);
    EXPECT(status == OK, "%s", err.cause);
    for (size_t i = 0; status == OK && i < N_MDP_OPTIONS; i++) {
        const Option *option = &MDP_OPTIONS[i];
        char quoted[64];
        snprintf(quoted, sizeof quoted, "`%s`", option->key);
        if (option->role == HONOURED || option->role == MUST_BE_OFF || option->role == RENAMED)
            EXPECT(strstr(docs.bytes, quoted), "%s is missing", quoted);
    }
    text_destroy(&docs);
    return test_result();
}
