/* Which surfaces an aggregate leaves out. */
#include "fixture.h"

enum {
    CUBE_TRIANGLES = 12
};

/* The target is above any count here, so the only level is the visible source. */
static const brume_aggregate_settings FINEST = {.triangle_count = 10000};

/* Of a small cube inside a large one. The parts give only their states and motions. */
static uint32_t count_inner_triangles(test_part outer, test_part inner, bool keeps_hidden) {
    test_shape cube = {0};
    add_cube(&cube, 1);
    outer.source = inner.source = shape_part(&cube);
    inner.scale = VEC3(0.5F, 0.5F, 0.5F);
    test_aggregate aggregate =
        build_aggregate((test_part[]){outer, inner}, 2,
                        (brume_aggregate_settings){keeps_hidden, FINEST.triangle_count});
    const uint32_t count = count_slot_triangles(&aggregate.levels[0], aggregate.group.slots[1]);
    assert_int_equal(count_slot_triangles(&aggregate.levels[0], aggregate.group.slots[0]),
                     CUBE_TRIANGLES);
    assert_int_equal(aggregate.table.source_triangle_count, 2 * CUBE_TRIANGLES);
    assert_int_equal(aggregate.table.hidden_triangle_count, CUBE_TRIANGLES - count);
    assert_near(aggregate.table.area, 24 + count / 2.0, 1e-4);
    free_aggregate(&aggregate);
    free(cube.items);
    return count;
}

static void only_still_opaque_parts_hide_still_parts(void **state) {
    (void)state;
    const test_part plain = {0}, rigid = {.motion = BRUME_PART_RIGID};
    const test_part masked = {.state = BRUME_STATE_MASKED};
    const test_part glass = {.state = BRUME_STATE_SEE_THROUGH};
    const test_part two_sided = {.state = BRUME_STATE_DOUBLE_SIDED};
    assert_int_equal(count_inner_triangles(plain, plain, false), 0);
    assert_int_equal(count_inner_triangles(two_sided, two_sided, false), 0);
    assert_int_equal(count_inner_triangles(plain, glass, false), 0);
    assert_int_equal(count_inner_triangles(plain, plain, true), CUBE_TRIANGLES);
    assert_int_equal(count_inner_triangles(masked, plain, false), CUBE_TRIANGLES);
    assert_int_equal(count_inner_triangles(glass, plain, false), CUBE_TRIANGLES);
    assert_int_equal(count_inner_triangles(rigid, plain, false), CUBE_TRIANGLES);
    assert_int_equal(count_inner_triangles(plain, rigid, false), CUBE_TRIANGLES);
    assert_int_equal(count_inner_triangles(rigid, rigid, false), CUBE_TRIANGLES);
}

static void add_scaled_cube(test_shape *shape, float scale) {
    const size_t first = shape->count;
    add_cube(shape, 1);
    for (size_t corner = first; corner < shape->count; corner++)
        shape->items[corner] = glms_vec3_scale(shape->items[corner], scale);
}

static uint32_t count_hidden(const test_part *parts, uint32_t part_count) {
    test_aggregate aggregate = build_aggregate(parts, part_count, FINEST);
    free_aggregate(&aggregate);
    return aggregate.table.hidden_triangle_count;
}

static void a_rigid_part_hides_its_own_inside_but_a_skinned_one_does_not(void **state) {
    (void)state;
    test_shape cubes = {0};
    add_scaled_cube(&cubes, 1);
    add_scaled_cube(&cubes, 0.5F);
    test_part part = {.source = shape_part(&cubes), .motion = BRUME_PART_RIGID};
    assert_int_equal(count_hidden(&part, 1), CUBE_TRIANGLES);
    static const uint16_t joints[2 * CUBE_TRIANGLES * 3 * 4];
    static const float weights[2 * CUBE_TRIANGLES * 3 * 4];
    part.motion = BRUME_PART_SKINNED;
    part.source.influence_count = 4;
    part.source.joints = joints;
    part.source.weights = weights;
    assert_int_equal(count_hidden(&part, 1), 0);
    free(cubes.items);
}

static void a_room_whose_walls_face_inwards_hides_nothing(void **state) {
    (void)state;
    test_shape room = {0};
    add_scaled_cube(&room, -1);
    add_scaled_cube(&room, 0.5F);
    assert_int_equal(count_hidden(&(test_part){.source = shape_part(&room)}, 1), 0);
    free(room.items);
}

static void faces_in_one_plane_do_not_hide_each_other(void **state) {
    (void)state;
    test_shape cube = {0}, poster = {0};
    add_cube(&cube, 1);
    add_grid(&poster, VEC3(-0.5F, -0.5F, 1), VEC3(1, 0, 0), VEC3(0, 1, 0), 2);
    const test_part parts[] = {{.source = shape_part(&cube)}, {.source = shape_part(&poster)}};
    assert_int_equal(count_hidden(parts, 2), 0);
    free(cube.items);
    free(poster.items);
}

static void what_shows_through_a_slit_stays(void **state) {
    (void)state;
    test_shape box = {0}, picture = {0};
    add_cube(&box, 1);
    /* The lid stops short of one side, by a hundredth of its width. */
    for (size_t first = 0; first < box.count; first += 3) {
        brume_vec3 *corners = &box.items[first];
        for (int corner = 0; corner < 3 && corners[0].z + corners[1].z + corners[2].z == 3;
             corner++)
            corners[corner].x = fminf(corners[corner].x, 0.98F);
    }
    add_grid(&picture, VEC3(0, -0.5F, 0), VEC3(0.9F, 0, 0), VEC3(0, 1, 0), 8);
    const test_part parts[] = {{.source = shape_part(&box)}, {.source = shape_part(&picture)}};
    assert_int_equal(count_hidden(parts, 2), 0);
    free(box.items);
    free(picture.items);
}

static void a_pile_too_deep_for_rays_is_kept_whole(void **state) {
    (void)state;
    test_shape pile = {0};
    for (int sheet = 0; sheet < 800; sheet++)
        add_triangle(&pile, VEC3(0, 0, sheet * 1e-4F), VEC3(1, 0, 1 + sheet * 1e-4F),
                     VEC3(0, 1, 1 + sheet * 1e-4F));
    const test_part part = {.source = shape_part(&pile), .state = BRUME_STATE_DOUBLE_SIDED};
    assert_int_equal(count_hidden(&part, 1), 0);
    free(pile.items);
}

int run_hidden_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_still_opaque_parts_hide_still_parts),
        cmocka_unit_test(a_rigid_part_hides_its_own_inside_but_a_skinned_one_does_not),
        cmocka_unit_test(a_room_whose_walls_face_inwards_hides_nothing),
        cmocka_unit_test(faces_in_one_plane_do_not_hide_each_other),
        cmocka_unit_test(what_shows_through_a_slit_stays),
        cmocka_unit_test(a_pile_too_deep_for_rays_is_kept_whole),
    };
    return cmocka_run_group_tests_name("hidden", tests, NULL, NULL);
}
