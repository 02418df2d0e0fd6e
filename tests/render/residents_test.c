/* What the device holds from one frame to the next. */
#include "render/shared/residents.h"
#include "support/support.h"

enum {
    SERIAL_COUNT = 1000
};

/* Scattered, and 0 among them. */
static uint64_t serial_of(uint32_t number) {
    return number * UINT64_C(0x2545f4914f6cdd1d);
}

static uint32_t *want(brume_residents *residents, uint32_t number) {
    return brume_residents_want(residents, serial_of(number), sizeof(uint32_t));
}

static void a_sweep_keeps_only_what_was_wanted_since_the_last(void **state) {
    (void)state;
    brume_residents residents = {0};
    for (uint32_t number = 0; number < SERIAL_COUNT; number++)
        *want(&residents, number) = number + 1;
    brume_residents_sweep(&residents, NULL);
    assert_int_equal(residents.count, SERIAL_COUNT);
    for (uint32_t number = 0; number < SERIAL_COUNT; number += 4)
        want(&residents, number);
    brume_residents_sweep(&residents, NULL);
    assert_int_equal(residents.count, SERIAL_COUNT / 4);
    for (uint32_t number = SERIAL_COUNT; number-- > 0;)
        assert_int_equal(*want(&residents, number), number % 4 ? 0 : number + 1);
    brume_residents_free(&residents, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_keeps_only_what_was_wanted_since_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
