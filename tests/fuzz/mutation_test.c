/* Each fuzz target for a moment, with changes that are the same on every run. */
#include "fuzz/confine.h"
#include "fuzz/mutate.h"
#include "fuzz/target.h"

#include <unistd.h>

enum {
    MOST_CHANGES = 3
};

typedef struct trial {
    const fuzz_target *target;
    size_t round_count;
} trial;

/* The copy has no spare room, so that the sanitizers see a read past its end. */
static bool read_exactly(const fuzz_target *target, const brume_writer *input) {
    void *copy = brume_duplicate(input->items, input->count, 1);
    const bool accepted = target->read((brume_bytes){copy, input->count});
    free(copy);
    return accepted;
}

static void changed_inputs_are_refused_or_harmless(void **state) {
    const trial *plan = *state;
    fuzz_inputs seeds = {0};
    plan->target->prepare(&seeds);
    for (size_t index = 0; index < seeds.count; index++)
        assert_true(read_exactly(plan->target, &seeds.items[index]));
    uint64_t random = 1;
    size_t accepted_count = 0;
    for (size_t round = 0; seeds.count && round < plan->round_count; round++) {
        const brume_writer *seed = &seeds.items[round % seeds.count];
        brume_writer input = {0};
        brume_write_bytes(&input, seed->items, seed->count);
        for (size_t change = 0; change <= round / seeds.count % MOST_CHANGES; change++)
            fuzz_mutate(&input, &random);
        accepted_count += read_exactly(plan->target, &input);
        free(input.items);
    }
    /* Were nearly all refused, a checksum would be hiding the parser. */
    assert_in_range(accepted_count, plan->round_count / 20, plan->round_count * 19 / 20);
    fuzz_inputs_free(&seeds);
}

#define TRIAL(target, round_count)                                                                 \
    {                                                                                              \
#target, changed_inputs_are_refused_or_harmless, .initial_state = &(trial) {               \
            &(target), (round_count)                                                               \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        TRIAL(fuzz_bvol, 1000),  TRIAL(fuzz_forms, 3000), TRIAL(fuzz_gltf, 500),
        TRIAL(fuzz_live, 500),   TRIAL(fuzz_scene, 500),  TRIAL(fuzz_service, 100),
        TRIAL(fuzz_viewer, 100),
    };
    assert_int_equal(chdir(scratch_path("").text), 0);
    fuzz_confine();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
