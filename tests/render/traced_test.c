/* Which lamps get rays, from one frame to the next. */
#include "render/light/traced.h"
#include "support/support.h"

/* Two lamps compete for one place. Gives the id of the winner, 1 or 2. */
static uint64_t choose(brume_traced_lights *traced, double first, double second, bool swapped) {
    const brume_snapshot_light sources[2] = {{.id = 1}, {.id = 2}};
    brume_gpu_light items[2] = {{.flags = 1 << BRUME_USE_SURFACES},
                                {.flags = 1 << BRUME_USE_SURFACES}};
    brume_listed_light listed[2];
    listed[swapped] =
        (brume_listed_light){.source = &sources[0], .importance = first, .casts_shadows = true};
    listed[!swapped] =
        (brume_listed_light){.source = &sources[1], .importance = second, .casts_shadows = true};
    brume_choose_traced(
        &(brume_frame_lights){.items = items, .listed = listed, .counts = {.all = 2, .in_view = 2}},
        1, traced);
    assert_int_equal(items[0].flags ^ items[1].flags, BRUME_LIGHT_IS_TRACED);
    return listed[items[0].flags & BRUME_LIGHT_IS_TRACED ? 0 : 1].source->id;
}

static void flickering_lamps_keep_their_kind_of_shadow(void **state) {
    (void)state;
    brume_traced_lights traced = {0};
    for (int frame = 0; frame < 8; frame++)
        assert_int_equal(choose(&traced, 1, frame % 2 ? 0.5 : 2, frame / 2 % 2), 2);
}

static void a_far_brighter_lamp_takes_the_rays_and_then_keeps_them(void **state) {
    (void)state;
    brume_traced_lights traced = {0};
    assert_int_equal(choose(&traced, 1.1, 1, false), 1);
    assert_int_equal(choose(&traced, 1, 4, false), 2);
    assert_int_equal(choose(&traced, 1.1, 1, false), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flickering_lamps_keep_their_kind_of_shadow),
        cmocka_unit_test(a_far_brighter_lamp_takes_the_rays_and_then_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
