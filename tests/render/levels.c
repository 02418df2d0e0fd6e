/* Aggregates in the picture, against their sources. */
#include "stage.h"

#include <string.h>

typedef struct trio {
    brume_group group;
    brume_id ball, door;
    brume_material paint;
} trio;

static brume_id add_member(brume_group group, brume_material material, brume_instance_desc desc) {
    test_shape shape = {0};
    add_sphere(&shape, 12);
    const brume_part_desc *part =
        SIZED(part_desc, .vertex_count = shape.count, .positions = shape.items->raw);
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = part, .part_count = 1), &desc.mesh));
    free(shape.items);
    keep(desc.mesh.id);
    desc.struct_size = sizeof desc;
    desc.group = group;
    desc.material = material;
    brume_instance instance;
    MUST(brume_instance_create(context, &desc, &instance));
    return keep(instance.id);
}

#define SMALL_AT(x, y) .transform = {.position = {x, y}, .scale = {0.4, 0.4, 0.4}}

static trio add_trio(void) {
    trio made = {.paint = MATTE(.color = {0.25, 1, 1})};
    MUST(brume_group_create(context, SIZED(group_desc), &made.group));
    keep(made.group.id);
    add_member(made.group, MATTE(), (brume_instance_desc){SMALL_AT(-0.5, -0.5)});
    made.ball = add_member(made.group, made.paint, (brume_instance_desc){SMALL_AT(0.5, -0.5)});
    made.door = add_member(made.group, MATTE(),
                           (brume_instance_desc){SMALL_AT(-0.5, 0.5), .movable = true});
    return made;
}

static brume_stats read_stats(void) {
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    return *stats;
}

static void check_against_source(void) {
    set_option("slim", "false");
    const brume_picture source = shoot_anew(1);
    float *colors = copy_linear(source);
    uint32_t ids[SIDE * SIDE];
    memcpy(ids, source.id, sizeof ids);
    assert_int_equal(read_stats().instances, 3);
    set_option("slim", "true");
    const brume_picture picture = shoot_anew(1);
    assert_int_equal(read_stats().instances, 1);
    assert_near(difference(picture, 1, colors), 0, 1e-3);
    assert_memory_equal(picture.id, ids, sizeof ids);
    free(colors);
}

static void test_an_aggregate_keeps_ids_colours_and_poses(void **state) {
    (void)state;
    set_option("level_error", "0");
    const trio made = add_trio();
    SUN(3, -1, -1, -2);
    check_against_source();
    const uint64_t transcodes = read_stats().transcodes;
    MUST(brume_object_move(context, made.door,
                           &AT(.position = {0.5, 0.5}, .scale = {0.3, 0.4, 0.4})));
    MUST(brume_material_update(context, made.paint, SIZED(material_desc, .color = {1, 0.5, 0})));
    check_against_source();
    assert_int_equal(read_stats().transcodes, transcodes);
    brume_instance found;
    MUST(brume_instance_find(context, shoot(0).id[pixel_at(0.5, -0.5)], &found));
    assert_int_equal(found.id, made.ball);

    MUST(brume_object_move(context, made.door,
                           &AT(.position = {0.5, 0.625}, .scale = {0.3, 0.4, 0.4})));
    set_option("triangle_budget", "400");
    const brume_picture picture = shoot(0);
    assert_near(picture.motion[2 * pixel_at(0.5, 0.6) + 1], 0.125 * SIDE / 2, 0.01);
    assert_near(picture.motion[2 * pixel_at(0.5, -0.5) + 1], 0, 0.01);
}

static void test_levels_that_arrive_let_a_refinement_finish_first(void **state) {
    (void)state;
    static const uint32_t expected_counts[] = {1, 2, 3, 1, 2, 3, 3};
    const trio made = add_trio();
    /* No other test leaves this group's aggregate ready. */
    MUST(brume_object_move(context, made.ball, &AT(.scale = {0.1, 0.2, 0.3})));
    for (size_t index = 0; index < BRUME_COUNT(expected_counts); index++) {
        brume_picture *picture = SIZED(picture);
        MUST(brume_view_render(
            context, view, SIZED(frame_desc, .samples = 3, .refines = true, .wait = index > 0)));
        MUST(brume_view_read(context, view, picture));
        assert_int_equal(picture->sample_count, expected_counts[index]);
        assert_int_equal(read_stats().instances, index > 0 ? 1 : 3);
    }
}

/* A map that was kept from the finer level would darken the coarse one, which lies inside it. */
static void test_shadows_follow_a_change_of_level(void **state) {
    (void)state;
    set_option("shadow_atlas_size", "1024");
    set_option("shadow_distance", "0.02");
    set_option("level_error", "0");
    add_trio();
    SUN(3, 0, 0, -1);
    for (int traced = 0; traced < 2; traced++) {
        set_option("traced_lights", traced ? "1" : "0");
        set_option("triangle_budget", "10000");
        shoot(1);
        set_option("triangle_budget", "60");
        const brume_picture picture = shoot(1);
        assert_in_range(read_stats().triangles, 12, 60);
        double light = 0, expected = 0;
        for (size_t pixel = 0; pixel < (size_t)SIDE * SIDE; pixel++) {
            light += picture.linear[4 * pixel + 1];
            expected +=
                3 / BRUME_PI * picture.albedo[3 * pixel + 1] * picture.normal[3 * pixel + 2];
        }
        assert_near(light / expected, 1, 0.03);
    }
}

static void test_the_levels_view_colours_by_level(void **state) {
    (void)state;
    set_option("view", "levels");
    set_option("level_error", "0");
    add_trio();
    const size_t pixel = 4 * pixel_at(0.5, -0.5);
    assert_true(shoot(1).linear[pixel + 2] > 0.9 && shoot(1).linear[pixel] < 0.1);
    set_option("triangle_budget", "60");
    assert_true(shoot(1).linear[pixel + 2] < 0.1);
    set_option("slim", "false");
    assert_true(shoot(1).linear[pixel + 2] > 0.9 && shoot(1).linear[pixel] > 0.9);
}

int run_level_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_an_aggregate_keeps_ids_colours_and_poses),
        STAGE_TEST(test_levels_that_arrive_let_a_refinement_finish_first),
        STAGE_TEST(test_shadows_follow_a_change_of_level),
        STAGE_TEST(test_the_levels_view_colours_by_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
