/* Transforms, fitting and hierarchies, near the origin and far from it. */
#include "fixture.h"

#include <math.h>

static brume_box bounds_with(brume_instance_desc desc) {
    desc.mesh = add_box(1, 2, 3);
    add_instance(desc);
    return placed_bounds(snapshot_now(), snapshot_now()->placement_count - 1);
}

static void it_scales_then_turns_about_x_y_z_then_moves(void **state) {
    (void)state;
    /* (1, 2, 3) becomes (2, 2, 3), (2, -3, 2), (2, -3, -2) and (3, 2, -2). */
    const brume_box box = bounds_with((brume_instance_desc){
        .transform = {.scale = {2, 1, 1}, .rotation = {90, 90, 90}, .position = {10, 20, 30}}});
    assert_point(box.min, 10, 20, 28, 0);
    assert_point(box.max, 13, 22, 30, 0);
}

static void a_matrix_and_a_quaternion_come_first(void **state) {
    (void)state;
    const brume_box box = bounds_with((brume_instance_desc){
        .transform = {.matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1},
                      .quaternion = {0, 0, 3, 3}}});
    assert_point(box.min, -2, 5, 0, 1e-12);
    assert_point(box.max, 0, 6, 3, 1e-12);
}

static void it_takes_units_or_fits_and_stands(void **state) {
    (void)state;
    assert_point(bounds_with((brume_instance_desc){.fit.units_m = 0.001}).max, 0.001, 0.002, 0.003,
                 1e-15);
    const brume_box box = bounds_with(
        (brume_instance_desc){.fit = {.z_up = true, .size_m = {100, 6, 0}, .stand = true},
                              .transform.position = {0, 1, 0}});
    assert_point(box.min, -1, 1, -2, 1e-12);
    assert_point(box.max, 1, 7, 2, 1e-12);
}

static void a_micrometre_survives_far_from_the_origin(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    const brume_model model =
        add_model(save_with(&file, "far.gltf",
                            "'nodes': [{'translation': [6378137, 0, 0], 'children': [1]},"
                            "          {'translation': [0.000001, 0, 0], 'mesh': 0}]"));
    add_instance((brume_instance_desc){.model = model, .transform.position = {0, 1e8 + 1e-6, 0}});
    const brume_box box = placed_bounds(snapshot_now(), 0);
    assert_point(box.min, 6378137.000001, 1e8 + 1e-6, 0, 2e-8);
}

static void a_scale_of_zero_needs_to_be_literal(void **state) {
    (void)state;
    assert_point(bounds_with((brume_instance_desc){0}).max, 1, 2, 3, 0);
    assert_point(bounds_with((brume_instance_desc){.transform.scale = {1, 0, 1}}).max, 1, 0, 3, 0);
    const brume_box point = bounds_with(
        (brume_instance_desc){.literal = BRUME_FIELD_SCALE, .transform.position = {4, 5, 6}});
    assert_point(point.min, 4, 5, 6, 0);
    assert_point(point.max, 4, 5, 6, 0);
}

static void a_deep_hierarchy_adds_up(void **state) {
    (void)state;
    enum {
        DEPTH = 100000
    };
    char *members;
    size_t size;
    FILE *text = open_memstream(&members, &size);
    fputs("'nodes': [", text);
    for (int node = 1; node <= DEPTH; node++)
        fprintf(text, "{'translation': [0.5, 0, 0], 'children': [%d]},", node);
    fputs("{'mesh': 0}]", text);
    fclose(text);
    gltf_writer file = begin_triangle();
    add_instance((brume_instance_desc){.model = add_model(save_with(&file, "deep.gltf", members))});
    free(members);
    assert_point(placed_bounds(snapshot_now(), 0).min, DEPTH / 2.0, 0, 0, 0);
}

static void scales_that_overflow_stay_finite(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    const brume_model model =
        add_model(save_with(&file, "huge.gltf",
                            "'nodes': [{'scale': [1e15, 1e15, 1e15], 'children': [1]},"
                            "          {'scale': [1e15, 1e15, 1e15], 'mesh': 0}]"));
    add_instance((brume_instance_desc){.model = model, .transform.scale = {1e18, 1e18, 1e18}});
    assert_true(isfinite((float)placed_bounds(snapshot_now(), 0).max.x));
}

static void lights_follow_their_nodes_and_their_moves(void **state) {
    (void)state;
    gltf_writer file = begin_triangle();
    const brume_model model = add_model(save_with(
        &file, "lamp.gltf",
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 7}]}},"
        "'nodes': [{'translation': [1, 0, 0], 'extensions': {'KHR_lights_punctual': {'light': "
        "0}}}]"));
    add_instance((brume_instance_desc){.model = model,
                                       .transform = {.scale = {2, 2, 2}, .rotation = {0, 90, 0}}});
    assert_int_equal(snapshot_now()->light_count, 1);
    assert_point(snapshot_now()->lights[0].position, 0, 0, -2, 1e-12);
    assert_near(snapshot_now()->lights[0].intensity.x, 7, 0);

    brume_light spot;
    MUST(
        brume_world_add_light(world, &(brume_light_desc){.kind = BRUME_LIGHT_SPOT}, &spot, &error));
    assert_point(snapshot_now()->lights[0].direction, 0, -1, 0, 0);
    const brume_transform pose = {.position = {1, 2, 3}, .rotation = {0, 90, 0}};
    MUST(brume_world_move(world, spot.id, &pose, &error));
    assert_point(snapshot_now()->lights[0].position, 1, 2, 3, 0);
    assert_point(snapshot_now()->lights[0].direction, -1, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_scales_then_turns_about_x_y_z_then_moves),
        WORLD_TEST(a_matrix_and_a_quaternion_come_first),
        WORLD_TEST(it_takes_units_or_fits_and_stands),
        WORLD_TEST(a_micrometre_survives_far_from_the_origin),
        WORLD_TEST(a_scale_of_zero_needs_to_be_literal),
        WORLD_TEST(a_deep_hierarchy_adds_up),
        WORLD_TEST(scales_that_overflow_stay_finite),
        WORLD_TEST(lights_follow_their_nodes_and_their_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
