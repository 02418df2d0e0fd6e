/* The transcoder of aggregates: what it bakes, what its levels promise, and what it refuses. */
#include "fixture.h"

static const brume_aggregate_settings ALL_LEVELS = {0};

static void parts_keep_their_slots_and_bones_and_share_batches(void **state) {
    (void)state;
    test_shape cube = {0};
    add_cube(&cube, 2);
    const brume_part_source source = shape_part(&cube);
    const test_part parts[] = {
        {source, .offset = VEC3(0, 0, 0)},
        {source, .offset = VEC3(4, 0, 0), .motion = BRUME_PART_RIGID},
        {source, .offset = VEC3(8, 0, 0), .state = BRUME_STATE_SEE_THROUGH},
        {source, .offset = VEC3(12, 0, 0), .state = BRUME_STATE_SEE_THROUGH},
    };
    test_aggregate aggregate = build_aggregate(parts, 4, ALL_LEVELS);
    assert_int_equal(aggregate.table.levels[0].batch_count, 3);
    assert_int_equal(aggregate.levels[0].triangle_count, 4 * 48);
    for (uint32_t level = 0; level < 3; level++) {
        const brume_mesh_data *mesh = &aggregate.levels[level];
        assert_near(aggregate.table.levels[level].error, 0, 1e-4);
        for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
            const uint32_t vertex = mesh->triangles[corner / 3].raw[corner % 3];
            const long part = lroundf(mesh->positions[vertex].x / 4);
            assert_int_equal(mesh->triangles[corner / 3].w, aggregate.group.slots[part]);
            assert_int_equal(mesh->influences[vertex * mesh->influence_count],
                             aggregate.group.bones[part] | BRUME_FULL_WEIGHT << 16);
        }
    }
    free_aggregate(&aggregate);
    free(cube.items);
}

static void a_mirrored_part_keeps_its_front_and_its_tangent_frame(void **state) {
    (void)state;
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    const float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    const test_part part = {
        .source = {3, 1, .positions = positions, .normals = normals, .tangents = tangents},
        .state = BRUME_STATE_TEXTURED,
        .scale = VEC3(-2, 1, 1),
    };
    test_aggregate aggregate = build_aggregate(&part, 1, ALL_LEVELS);
    const brume_mesh_data *mesh = &aggregate.levels[0];
    const brume_uvec4 triangle = mesh->triangles[0];
    const brume_vec3 first = mesh->positions[triangle.x];
    const brume_vec3 cross = glms_vec3_cross(glms_vec3_sub(mesh->positions[triangle.y], first),
                                             glms_vec3_sub(mesh->positions[triangle.z], first));
    assert_near(cross.z, 2, 1e-5);
    assert_near(unpack_direction(mesh->vertices[0].normal).z, 1, 1e-4);
    assert_near(unpack_direction(mesh->vertices[0].tangent).x, -1, 1e-4);
    assert_int_equal(mesh->vertices[0].tangent & 1, 1);
    assert_int_equal(mesh->influence_count, 0);
    free_aggregate(&aggregate);
}

static double find_farthest_from_sphere(const brume_mesh_data *mesh) {
    double farthest = 0;
    for (uint32_t index = 0; index < mesh->triangle_count; index++) {
        brume_vec3 center = {0};
        for (int corner = 0; corner < 3; corner++) {
            const brume_vec3 point = vertex_position(mesh, mesh->triangles[index].raw[corner]);
            farthest = fmax(farthest, fabsf(glms_vec3_norm(point) - 1));
            center = glms_vec3_muladds(point, 1.0F / 3, center);
        }
        farthest = fmax(farthest, fabsf(glms_vec3_norm(center) - 1));
    }
    return farthest;
}

static void levels_halve_know_their_error_and_repeat_exactly(void **state) {
    (void)state;
    test_shape sphere = {0};
    add_sheet(&sphere, sphere_point, 48, 24, NULL);
    test_aggregate aggregate = build_shape(&sphere, 0, ALL_LEVELS);
    const brume_level *rows = aggregate.table.levels;
    assert_true(rows[0].error == 0 && rows[0].triangle_count == 48 * 46);
    assert_in_range(rows[aggregate.table.level_count - 1].triangle_count, 4, 16);
    for (uint32_t level = 1; level < aggregate.table.level_count; level++) {
        assert_near(rows[level].triangle_count, rows[0].triangle_count >> level, 2);
        assert_true(rows[level].look >= rows[level - 1].look);
        assert_true(rows[level].mean_error < rows[level].error);
        if (level > 1) /* the source itself is off the sphere by as much as the first */
            assert_near(rows[level].error / find_farthest_from_sphere(&aggregate.levels[level]),
                        0.75, 0.35);
    }
    test_aggregate again = build_shape(&sphere, 0, ALL_LEVELS);
    assert_true(
        brume_bytes_equal(brume_writer_bytes(&again.bytes), brume_writer_bytes(&aggregate.bytes)));
    free_aggregate(&again);
    free_aggregate(&aggregate);
    free(sphere.items);
}

static brume_vec3 on_circle(int step, int count) {
    const float turn = 2 * GLM_PIf * (step % count) / count;
    return VEC3(cosf(turn), sinf(turn), 0);
}

/* Frees the shape. */
static void assert_targets_are_reached(test_shape *shape) {
    static const uint32_t targets[] = {1, 2, 7, 60};
    for (size_t index = 0; index < BRUME_COUNT(targets); index++) {
        test_aggregate aggregate =
            build_shape(shape, 0, (brume_aggregate_settings){true, targets[index]});
        assert_int_equal(aggregate.table.level_count, 1);
        assert_int_equal(aggregate.table.levels[0].look, BRUME_LOOK_FULL);
        assert_in_range(aggregate.levels[0].triangle_count, (targets[index] + 1) / 2,
                        targets[index]);
        free_aggregate(&aggregate);
    }
    free(shape->items);
}

static void any_mesh_reaches_any_target(void **state) {
    (void)state;
    test_shape cube = {0}, soup = {0}, book = {0}, fan = {0}, crossing = {0};
    add_cube(&cube, 4);
    assert_targets_are_reached(&cube);
    add_soup(&soup, 200, 0.5F, &(uint64_t){1});
    assert_targets_are_reached(&soup);
    for (int page = 0; page < 300; page++) {
        add_triangle(&book, VEC3(0, 0, -1), VEC3(0, 0, 1), on_circle(page, 300));
        add_triangle(&fan, VEC3(0, 0, 1), on_circle(page, 300), on_circle(page + 1, 300));
    }
    assert_targets_are_reached(&book);
    assert_targets_are_reached(&fan);
    add_grid(&crossing, VEC3(-1, -1, 0), VEC3(2, 0, 0), VEC3(0, 2, 0), 8);
    add_grid(&crossing, VEC3(-1, 0, -1), VEC3(2, 0, 0), VEC3(0, 0, 2), 8);
    assert_targets_are_reached(&crossing);
}

static void a_large_mesh_is_thinned_evenly(void **state) {
    (void)state;
    test_shape sphere = {0};
    add_sheet(&sphere, sphere_point, 192, 88, NULL);
    test_aggregate aggregate = build_shape(&sphere, 0, (brume_aggregate_settings){true, 16400});
    assert_int_equal(aggregate.levels[0].triangle_count, 16400);
    assert_near(find_farthest_from_sphere(&aggregate.levels[0]), 0, 1e-3);
    free_aggregate(&aggregate);
    free(sphere.items);
}

static void sheets_that_share_an_edge_keep_their_shape(void **state) {
    (void)state;
    test_shape vanes = {0};
    for (int vane = 0; vane < 3; vane++)
        add_grid(&vanes, VEC3(0, 0, 0), VEC3(0, 0, 1), on_circle(vane, 3), 8);
    test_aggregate aggregate = build_shape(&vanes, BRUME_STATE_DOUBLE_SIDED,
                                           (brume_aggregate_settings){.triangle_count = 6});
    assert_int_equal(aggregate.levels[0].triangle_count, 6);
    assert_near(aggregate.table.levels[0].error, 0, 1e-4);
    free_aggregate(&aggregate);
    free(vanes.items);
}

static void assert_refused(brume_bytes input, const char *settings, brume_result code) {
    brume_writer result = {0};
    brume_error error;
    assert_false(transcode_group(input, settings, &result, &error));
    assert_int_equal(error.code, code);
    assert_int_equal(result.count, 0);
}

static void assert_part_refused(test_part part, brume_result code) {
    const test_group group = pack_group(&part, 1);
    assert_refused(brume_writer_bytes(&group.input), "{}", code);
    free(group.input.items);
}

static void groups_without_area_or_bounds_are_refused(void **state) {
    (void)state;
    const float line[] = {0, 0, 0, 1, 0, 0, 2, 0, 0}, triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    assert_part_refused((test_part){.source = {3, 1, .positions = line}}, BRUME_ERROR_ARGUMENT);
    assert_part_refused((test_part){{3, 1, .positions = triangle}, .scale = VEC3(1e20F, 1, 1)},
                        BRUME_ERROR_LIMIT);
}

static void damaged_input_and_bad_settings_are_refused(void **state) {
    (void)state;
    const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const test_group group = pack_group(&(test_part){.source = {3, 1, .positions = triangle}}, 1);
    const brume_bytes input = brume_writer_bytes(&group.input);
    assert_refused(input, "{\"triangles\": -1}", BRUME_ERROR_ARGUMENT);
    assert_refused(input, "{\"keeps_hidden\": 1}", BRUME_ERROR_ARGUMENT);
    for (size_t size = 0; size < input.size; size += 7)
        assert_refused((brume_bytes){input.data, size}, "{}", BRUME_ERROR_CORRUPT);
    uint32_t size;
    brume_descriptor descriptor;
    brume_error error;
    const void *bytes = brume_read_array(&(brume_reader){.bytes = input}, 1, &size);
    assert_succeeds(brume_descriptor_decode((brume_bytes){bytes, size}, &descriptor, &error),
                    error);
    brume_descriptor_part *part = (brume_descriptor_part *)descriptor.parts;
    const brume_descriptor_part sound = *part;
    brume_descriptor_part faults[] = {sound, sound, sound, sound};
    faults[0].mesh.bytes[0] ^= 1;
    faults[1].rest.scale[1] = NAN;
    faults[2].first_bone = 1;
    faults[3].slot_count = 2;
    for (size_t fault = 0; fault < BRUME_COUNT(faults); fault++) {
        *part = faults[fault];
        assert_refused(input, "{}", BRUME_ERROR_CORRUPT);
    }
    free(group.input.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_keep_their_slots_and_bones_and_share_batches),
        cmocka_unit_test(a_mirrored_part_keeps_its_front_and_its_tangent_frame),
        cmocka_unit_test(levels_halve_know_their_error_and_repeat_exactly),
        cmocka_unit_test(any_mesh_reaches_any_target),
        cmocka_unit_test(a_large_mesh_is_thinned_evenly),
        cmocka_unit_test(sheets_that_share_an_edge_keep_their_shape),
        cmocka_unit_test(groups_without_area_or_bounds_are_refused),
        cmocka_unit_test(damaged_input_and_bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_hidden_tests() + run_detail_tests();
}
