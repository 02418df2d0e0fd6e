/* The two budgets, the looks of levels, and their steadiness. */
#include "groups.h"

#include <math.h>

enum {
    AVENUE = 24
};

/* Groups that recede from the origin, nearest first, of two designs. */
static void add_avenue(void) {
    const brume_mesh balls[] = {add_ball(12), add_ball(13)};
    for (int index = 0; index < AVENUE; index++)
        add_row(balls[index % 2], 2,
                (brume_group_desc){.transform.position = {0, 0, -8.0 * index}});
}

static uint64_t resident_bytes(const brume_snapshot *snapshot) {
    uint64_t bytes = 0;
    for (uint32_t index = 0; index < snapshot->mesh_count; index++) {
        const brume_mesh_data *mesh = snapshot->meshes[index].data;
        if (mesh)
            bytes += mesh->triangle_count * sizeof *mesh->triangles +
                     mesh->vertex_count * (sizeof *mesh->positions + sizeof *mesh->vertices) +
                     mesh->bvh_leaf_count * sizeof *mesh->bvh_leaves;
    }
    return bytes;
}

static void triangles_go_where_they_show(void **state) {
    (void)state;
    add_avenue();
    view_from(10);
    const uint64_t ideal_count = drawn_triangles();
    for (uint64_t budget = ideal_count / 2; budget > 600; budget /= 2) {
        viewer.budget.triangles = budget;
        const brume_snapshot *snapshot = view_from(10);
        assert_int_equal(snapshot->placement_count, AVENUE);
        assert_in_range(drawn_triangles(), budget * 3 / 4, budget);
        assert_int_equal(brume_world_detail_stats(world).selected_triangles, drawn_triangles());
        assert_true(snapshot->placements[0].level < snapshot->placements[AVENUE - 2].level);
    }
    assert_string_equal(messages.text, "");
    viewer.budget.triangles = 50;
    assert_in_range(view_from(10)->placement_count, 1, AVENUE - 1);
    assert_in_range(drawn_triangles(), 1, 50);
    assert_contains(messages.text, "left out");
    /* Behind the camera they cost nothing, and still cast shadows. */
    assert_int_equal(view_from(-300)->placement_count, AVENUE);
}

static void memory_stays_within_its_budget_on_a_flight(void **state) {
    (void)state;
    add_avenue();
    view_from(10);
    viewer.budget.bytes = brume_world_detail_stats(world).level_bytes / 4;
    viewer.budget.triangles = 4000;
    for (int frame = 0; frame < 60; frame++) {
        viewer.waits = frame % 10 == 0;
        const brume_snapshot *snapshot = view_from(10 + 2000 * pow(sin(frame / 10.0), 4));
        const uint64_t counted = brume_world_detail_stats(world).level_bytes;
        assert_in_range(counted, resident_bytes(snapshot), viewer.budget.bytes);
        assert_int_equal(snapshot->placement_count, AVENUE);
        assert_in_range(drawn_triangles(), 1, viewer.budget.triangles);
    }
}

static void a_level_for_many_wins_over_one_that_is_used_once(void **state) {
    (void)state;
    viewer.budget.error_px = 0;
    const brume_mesh shared = add_ball(12);
    for (int index = 0; index < 8; index++)
        add_row(shared, 2, (brume_group_desc){.transform.position = {0, index}});
    view_from(50);
    viewer.budget.bytes = brume_world_detail_stats(world).level_bytes * 3 / 4;
    add_row(add_ball(13), 2, (brume_group_desc){0});
    const brume_snapshot *snapshot = view_from(50);
    assert_int_equal(snapshot->placement_count, 10);
    for (uint32_t index = 0; index < 10; index++)
        assert_int_equal(snapshot->placements[index].level, index >= 2);
}

static void levels_hold_still_under_a_trembling_camera(void **state) {
    (void)state;
    add_avenue();
    viewer.budget.triangles = 5000;
    for (int start = 10; start < 200; start += 7) {
        view_from(start);
        view_from(start * 1.03);
        const uint32_t revision = view_from(start)->revision;
        for (int frame = 0; frame < 6; frame++)
            assert_int_equal(view_from(start * (frame % 2 ? 1 : 1.03))->revision, revision);
    }
}

static void a_camera_inside_gets_levels_with_interiors(void **state) {
    (void)state;
    const test_row row = add_row(add_ball(14), 1, (brume_group_desc){0});
    add_instance((brume_instance_desc){
        .mesh = add_box(0.5f, 0.5f, 0.1f), .group = row.group, .transform.position = {0, 0, -0.5}});
    viewer.budget.error_px = 0;
    view_from(0);
    const uint64_t source_count = drawn_triangles();
    view_from(10);
    assert_int_equal(drawn_triangles(), source_count - 12);
    viewer.budget.triangles = source_count + 1;
    assert_int_equal(view_from(0)->placement_count, 1);
    assert_int_equal(drawn_triangles(), source_count);
    viewer.budget.triangles = 200;
    view_from(0);
    assert_in_range(drawn_triangles(), 1, 200);
}

static uint32_t color_texture_side(double z) {
    const brume_snapshot *snapshot = view_from(z);
    const uint32_t index = material_of(snapshot, 0, 0)->textures[BRUME_SLOT_BASE_COLOR].index;
    return index == BRUME_NONE ? 0 : snapshot->textures[index].data->width;
}

static void textures_shrink_and_then_go_with_distance(void **state) {
    (void)state;
    static uint8_t texels[256 * 4 * 4];
    brume_material_desc desc = {0};
    brume_material material;
    MUST(brume_world_add_texture(world,
                                 &(brume_texture_desc){.width = 256, .height = 4, .rgba = texels},
                                 &desc.color_texture, &error));
    MUST(brume_world_add_material(world, &desc, &material, &error));
    add_instance((brume_instance_desc){.mesh = add_ball(15), .material = material, .slim = true});
    assert_int_equal(color_texture_side(3000), 0);
    for (uint32_t index = 0; index < snapshot_now()->texture_count; index++)
        assert_true(snapshot_now()->textures[index].data->width < 256);
    double z = 3000;
    while (color_texture_side(z) == 0)
        z *= 0.9;
    assert_int_equal(color_texture_side(z), 128);
    assert_int_equal(color_texture_side(3), 256);
}

int run_budget_tests(void) {
    const struct CMUnitTest tests[] = {
        GROUP_TEST(triangles_go_where_they_show),
        GROUP_TEST(memory_stays_within_its_budget_on_a_flight),
        GROUP_TEST(a_level_for_many_wins_over_one_that_is_used_once),
        GROUP_TEST(levels_hold_still_under_a_trembling_camera),
        GROUP_TEST(a_camera_inside_gets_levels_with_interiors),
        GROUP_TEST(textures_shrink_and_then_go_with_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
