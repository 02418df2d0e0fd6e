/* Distance-field occlusion while things and the camera move. */
#include "occlusion.h"

#include <string.h>

enum {
    CUBE_COUNT = 12
};

static brume_mesh add_cube_mesh(void) {
    test_shape cube = {0};
    add_cube(&cube, 1);
    brume_mesh mesh;
    const brume_part_desc *part =
        SIZED(part_desc, .vertex_count = cube.count, .positions = cube.items->raw);
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = part, .part_count = 1), &mesh));
    free(cube.items);
    return (brume_mesh){keep(mesh.id)};
}

static brume_instance_desc anywhere(brume_mesh mesh, uint64_t *random) {
    const brume_vec3 place = random_point(random), turn = random_point(random);
    const bool is_hidden = random_unit(random) < 0.15;
    return *SIZED(instance_desc, .mesh = mesh, .hidden = is_hidden,
                  .transform = {.position = {12 * place.x, 4 * place.y, 12 * place.z},
                                .rotation = {90 * turn.x, 90 * turn.y, 0},
                                .scale = {2, 2, 2}});
}

static void look_around(brume_dvec3 eye, int turn) {
    LOOK(.position = {eye.x, eye.y, eye.z}, .fov = 140,
         .target = {eye.x + cos(2.1 * turn), eye.y, eye.z + sin(2.1 * turn)});
}

/* Each step of a march through the field moves its hit, so the picture shows any stale voxel that
 * rays pass. */
static void assert_equals_new_field(brume_dvec3 eye) {
    const brume_view old = view;
    MUST(brume_view_create(context, SIZED(view_desc, .width = SIDE, .height = SIDE), &view));
    const brume_view fresh = {keep(view.id)};
    set_option("gi", "none");
    set_option("dfao_clipmap_size", "32");
    set_option("view", "global_field");
    for (int turn = 0; turn < 3; turn++) {
        look_around(eye, turn);
        view = fresh;
        float *expected = copy_linear(shoot(0));
        view = old;
        assert_near(difference(shoot(0), 1, expected), 0, 0);
        free(expected);
    }
}

static void the_global_field_equals_one_built_from_nothing(void **state) {
    (void)state;
    set_option("dfao_clipmap_size", "32");
    set_option("view", "global_field");
    uint64_t random = 7;
    const brume_mesh mesh = add_cube_mesh();
    brume_instance cubes[CUBE_COUNT];
    for (size_t i = 0; i < CUBE_COUNT; i++) {
        const brume_instance_desc desc = anywhere(mesh, &random);
        MUST(brume_instance_create(context, &desc, &cubes[i]));
        keep(cubes[i].id);
    }
    brume_dvec3 eye = {0};
    for (int step = 1; step <= 18; step++) {
        const brume_instance_desc desc = anywhere(mesh, &random);
        MUST(brume_instance_update(context, cubes[5 * step % CUBE_COUNT], &desc));
        eye = brume_dvec3_scale(widen_point(random_point(&random)), step == 8 ? 1e4 : 9);
        look_around(eye, step);
        shoot(0);
        if (step % 6 == 0)
            assert_equals_new_field(eye);
    }
}

static bool next_frame_composes(void) {
    MUST(brume_view_clear_stats(context, view));
    shoot(0);
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    for (uint32_t pass = 0; pass < stats->pass_count; pass++)
        if (strcmp(stats->pass_names[pass], "dfao.global") == 0)
            return true;
    return false;
}

static void a_still_scene_composes_nothing(void **state) {
    (void)state;
    use_fields();
    add_floor();
    shoot(0);
    assert_false(next_frame_composes());
    BOX(MATTE(), .position = {500, 0, 0});
    assert_false(next_frame_composes());
    BOX(MATTE(), .position = {5, 0, 0});
    assert_true(next_frame_composes());
}

static double hidden_after(int frame_count) {
    for (int frame = 1; frame < frame_count; frame++)
        shoot(0);
    return 1 - mean_red(shoot(0));
}

static void a_removed_objects_occlusion_goes_within_four_frames(void **state) {
    (void)state;
    use_fields();
    set_option("temporal_antialiasing", "false");
    add_floor();
    look_at_floor(0, 1);
    static const double heights_m[] = {1.2, 3, 6};
    for (size_t i = 0; i < BRUME_COUNT(heights_m); i++) {
        const brume_id box = BOX(MATTE(), .position = {0, heights_m[i], 0});
        const double before = hidden_after(8);
        assert_true(before > 0.03);
        destroy(box);
        assert_error("What is left of it", hidden_after(4) / before, 0.1);
    }
}

static void history_calms_the_noise(void **state) {
    (void)state;
    use_fields();
    set_option("temporal_antialiasing", "false");
    add_floor();
    add_roof(1, 1);
    look_at_floor(0, 2);
    float *first = copy_linear(shoot(0));
    const double early = difference(shoot(0), 1, first);
    hidden_after(8);
    float *late = copy_linear(shoot(0));
    assert_true(difference(shoot(0), 1, late) < 0.5 * early);
    free(first);
    free(late);
}

int run_occlusion_change_tests(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_global_field_equals_one_built_from_nothing),
        STAGE_TEST(a_still_scene_composes_nothing),
        STAGE_TEST(a_removed_objects_occlusion_goes_within_four_frames),
        STAGE_TEST(history_calms_the_noise),
    };
    return cmocka_run_group_tests_name("changing occlusion", tests, NULL, NULL);
}
