/* Indirect light through the public API. An argument picks tests by a pattern. */
#include "rooms.h"

int main(int argument_count, char **arguments) {
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    if (open_context(NULL))
        return EXIT_FAILURE;
    const int failures = run_furnace_tests() + run_leak_tests() + run_change_tests() +
                         run_mirror_tests() + run_budget_tests() + run_probe_tests() +
                         run_option_tests() + run_source_tests() + run_bay_tests() +
                         run_indirect_accident_tests();
    close_context(NULL);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
