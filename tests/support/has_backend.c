/* Tells a test script, by its exit status, whether the back end that it names can run here. */
#include "tests/support/probe.h"

int main(int argc, char **argv)
{
    Rig rig = rig_start(&argc, &argv);
    rig_stop(&rig);
    return 0;
}
