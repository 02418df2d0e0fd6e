#include "mesh/shapes.h"

#include <string.h>

static const float unit_triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

/* Gives every corner its own UV, whose x is the corner's index, as flat shading splits vertices. */
static float *number_corners(const test_shape *shape) {
    float *uvs = brume_allocate(2 * shape->count, sizeof *uvs);
    for (size_t i = 0; i < shape->count; i++)
        uvs[2 * i] = (float)i;
    return uvs;
}

static test_mesh encode_numbered(const test_shape *shape) {
    brume_part_source part = shape_part(shape);
    float *uvs = number_corners(shape);
    part.uvs[0] = uvs;
    const test_mesh mesh = encode_parts(&part, 1, 0);
    free(uvs);
    return mesh;
}

static void check_cluster(const brume_mesh_data *mesh, const brume_cluster *cluster) {
    for (uint32_t i = 0; i < 3 * cluster->triangle_count; i++) {
        const uint32_t triangle = cluster->first_triangle + i / 3;
        const uint32_t local = mesh->cluster_triangles[triangle] >> 8 * (i % 3) & UINT8_MAX;
        const brume_vec3 position =
            mesh->positions[mesh->cluster_vertices[cluster->first_vertex + local]];
        assert_true(glms_vec3_eqv(position, mesh->positions[mesh->triangles[triangle].raw[i % 3]]));
        assert_int_equal(mesh->triangles[triangle].w, cluster->part);
        for (int axis = 0; axis < 3; axis++)
            assert_true(fabs((double)position.raw[axis] - cluster->center_mesh.raw[axis]) <=
                        cluster->half_size_mesh.raw[axis]);
    }
}

static void every_triangle_survives_once(void **state) {
    (void)state;
    uint64_t random = 1;
    test_shape shape = {0};
    add_cube(&shape, 16);
    add_soup(&shape, 3000, 0.1F, &random);
    const test_mesh mesh = encode_numbered(&shape);
    assert_int_equal(3 * mesh.data.triangle_count, shape.count);
    bool *seen = brume_allocate(mesh.data.triangle_count, sizeof *seen);
    for (uint32_t i = 0; i < mesh.data.triangle_count; i++) {
        const brume_uvec4 triangle = mesh.data.triangles[i];
        const size_t first = (size_t)mesh.data.vertices[triangle.x].uv.x;
        assert_false(seen[first / 3]);
        seen[first / 3] = true;
        for (int corner = 0; corner < 3; corner++)
            assert_true(glms_vec3_eqv(mesh.data.positions[triangle.raw[corner]],
                                      shape.items[first + corner]));
    }
    uint32_t next_triangle = 0;
    for (uint32_t i = 0; i < mesh.data.cluster_count; i++) {
        assert_int_equal(mesh.data.clusters[i].first_triangle, next_triangle);
        next_triangle += mesh.data.clusters[i].triangle_count;
        check_cluster(&mesh.data, &mesh.data.clusters[i]);
    }
    assert_int_equal(next_triangle, mesh.data.triangle_count);

    const test_mesh again = encode_numbered(&shape);
    assert_int_equal(again.bytes.count, mesh.bytes.count);
    assert_memory_equal(again.bytes.items, mesh.bytes.items, mesh.bytes.count);
    free(again.bytes.items);
    free(seen);
    free(mesh.bytes.items);
    free(shape.items);
}

static void check_cluster_quality(test_shape *shape, double least_fill, double widest_half_size) {
    const test_mesh mesh = encode_numbered(shape);
    double half_size_sum = 0;
    for (uint32_t i = 0; i < mesh.data.cluster_count; i++)
        half_size_sum += glms_vec3_max(mesh.data.clusters[i].half_size_mesh);
    assert_true(mesh.data.triangle_count >= least_fill * mesh.data.cluster_count);
    assert_true(half_size_sum <= widest_half_size * mesh.data.cluster_count);
    free(mesh.bytes.items);
    free(shape->items);
}

static void clusters_are_full_and_compact(void **state) {
    (void)state;
    /* A square of 64 triangles has a half size of 0.088. */
    test_shape cube = {0};
    add_cube(&cube, 64);
    check_cluster_quality(&cube, 60, 0.15);
    /* 64 vertices hold 21 separate triangles, whose share of the cube has a half size of 0.1. */
    uint64_t random = 2;
    test_shape soup = {0};
    add_soup(&soup, 20000, 0.005F, &random);
    check_cluster_quality(&soup, 20, 0.25);
}

static void useless_triangles_are_dropped(void **state) {
    (void)state;
    enum {
        COUNT = 1000000
    };
    uint32_t *indices = brume_allocate(COUNT, sizeof(brume_uvec3));
    for (uint32_t i = 3; i < 3 * COUNT; i++)
        indices[i] = i % 3;
    indices[3] = 1;
    indices[4] = 0;
    brume_part_source part = {3, COUNT, .indices = indices, .positions = unit_triangle};
    const test_mesh mesh = encode_parts(&part, 1, 0);
    assert_int_equal(mesh.data.triangle_count, 2); /* one facing each way */
    part.triangle_count = 1;
    const test_mesh empty = encode_parts(&part, 1, 0);
    assert_int_equal(empty.data.triangle_count, 0);
    assert_true(brume_box_is_empty(empty.data.bounds));
    free(empty.bytes.items);
    free(mesh.bytes.items);
    free(indices);
}

static void coincident_triangles_that_differ_are_kept(void **state) {
    (void)state;
    test_shape shape = {0};
    const brume_vec3 *corners = (const brume_vec3 *)unit_triangle;
    for (int i = 0; i < 20000; i++)
        add_triangle(&shape, corners[0], corners[1], corners[2]);
    const test_mesh mesh = encode_numbered(&shape);
    assert_int_equal(mesh.data.triangle_count, 20000);
    free(mesh.bytes.items);
    free(shape.items);
}

static void attributes_are_cleaned(void **state) {
    (void)state;
    const brume_part_source part = {
        3,
        1,
        .positions = unit_triangle,
        .normals = (const float[]){3, 4, -12, 0, 0, 0, NAN, 1, 0},
        .tangents = (const float[]){0, 2, 0, -1, 1, 0, 0, 1, 0, 0, 0, -1},
        .uvs = {(const float[]){0.25F, 7, NAN, INFINITY, 0, 0}},
        .colors = (const float[]){2, -1, NAN, 0.5F, 1, 1, 1, 1, 1, 1, 1, 1},
    };
    const test_mesh mesh = encode_parts(&part, 1, 0);
    const brume_uvec4 triangle = mesh.data.triangles[0];
    const brume_vertex a = mesh.data.vertices[triangle.x], b = mesh.data.vertices[triangle.y],
                       c = mesh.data.vertices[triangle.z];
    const brume_vec3 normal = glms_vec3_divs((brume_vec3){{3, 4, -12}}, 13);
    assert_near(glms_vec3_distance(unpack_direction(a.normal), normal), 0, 1e-4);
    assert_near(unpack_direction(a.tangent).y, 1, 1e-4);
    assert_int_equal(a.tangent & 1, 1);
    assert_int_equal(b.tangent & 1, 0);
    assert_int_equal(b.normal, BRUME_NO_DIRECTION);
    assert_int_equal(c.normal, BRUME_NO_DIRECTION);
    assert_int_equal(c.tangent, BRUME_NO_DIRECTION);
    assert_true(a.uv.x == 0.25F && a.uv.y == 7 && b.uv.x == 0 && b.uv.y == 0);
    assert_int_equal(mesh.data.vertex_extras[triangle.x].color.x, 0x0000ffff);
    assert_int_equal(mesh.data.vertex_extras[triangle.x].color.y, 0x8000ffff);
    free(mesh.bytes.items);
}

static void weights_are_cleaned(void **state) {
    (void)state;
    const brume_part_source part = {
        3,
        1,
        .positions = unit_triangle,
        .influence_count = 4,
        .joints = (const uint16_t[]){1, 2, 900, 900, 3, 900, 0, 0, 900, 900, 4, 0},
        .weights = (const float[]){1, 4, 0, 0, 0, 0, 0, 0, NAN, -1, 0.1F, 0},
    };
    const test_mesh mesh = encode_parts(&part, 1, 0);
    assert_int_equal(mesh.data.joint_count, 5);
    const uint32_t expected[3][4] = {
        {2 | 52428U << 16, 1 | 13107U << 16}, {3 | 65535U << 16}, {4 | 65535U << 16}};
    for (int corner = 0; corner < 3; corner++)
        assert_memory_equal(&mesh.data.influences[4 * mesh.data.triangles[0].raw[corner]],
                            expected[corner], sizeof expected[corner]);
    free(mesh.bytes.items);
}

static void vertices_that_deform_apart_are_not_welded(void **state) {
    (void)state;
    test_shape quad = {0};
    add_grid(&quad, GLMS_VEC3_ZERO, GLMS_XUP, GLMS_YUP, 1);
    brume_part_source part = shape_part(&quad);
    float offsets[6 * 3] = {0}, weights[6 * 4] = {0};
    uint16_t joints[6 * 4] = {0};
    const brume_morph_source morph = {.positions = offsets};
    part.morphs = &morph;
    part.influence_count = 4;
    part.joints = joints;
    part.weights = weights;
    for (uint32_t expected = 4; expected <= 6; expected++) {
        offsets[0] = expected > 4;
        joints[2 * 4] = expected > 5;
        const test_mesh mesh = encode_parts(&part, 1, 1);
        assert_int_equal(mesh.data.cluster_vertex_count, expected);
        assert_int_equal(mesh.data.morph_offset_count, expected > 4);
        free(mesh.bytes.items);
    }
    free(quad.items);
}

static void posed_bounds_follow_joints_and_morphs(void **state) {
    (void)state;
    const brume_part_source parts[] = {
        {3, 1, .positions = unit_triangle, .influence_count = 4,
         .joints = (const uint16_t[12]){1, [4] = 1, [8] = 1}, .weights = (const float[12]){0},
         .morphs = &(brume_morph_source){.positions = (const float[9]){[5] = 1}}},
        {3, 1, .positions = unit_triangle},
    };
    const test_mesh mesh = encode_parts(parts, 2, 1);
    const brume_matrix joints[2] = {
        {{{{1, 0, 0, 1000}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}}},
        {{{{2, 0, 0, 5}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}}},
    };
    const brume_box box = brume_mesh_posed_bounds(&mesh.data, joints, (const float[]){-3});
    const brume_box expected = {{{0, 0, -3}}, {{7, 1, 0}}};
    for (int axis = 0; axis < 3; axis++) {
        assert_near(box.min.raw[axis], expected.min.raw[axis], 1e-4);
        assert_near(box.max.raw[axis], expected.max.raw[axis], 1e-4);
    }
    free(mesh.bytes.items);
}

static void a_far_mesh_is_centred_exactly(void **state) {
    (void)state;
    const float positions[] = {1e6F, -5000.1F, 0, 1e6F + 3, -5000.3F, 0, 1e6F, -5001.7F, 9};
    const test_mesh mesh = encode_parts(&(brume_part_source){3, 1, .positions = positions}, 1, 0);
    assert_near(mesh.data.bounds.max.x, 1.5, 0);
    for (int i = 0; i < 9; i++) {
        const brume_vec3 position = mesh.data.positions[mesh.data.triangles[0].raw[i / 3]];
        assert_near(mesh.data.origin.raw[i % 3] + position.raw[i % 3], positions[i], 0);
    }
    free(mesh.bytes.items);
}

static void check_refusal(brume_part_source part, const char *cause) {
    brume_writer writer = {0};
    brume_error error;
    assert_false(brume_mesh_encode(&(brume_mesh_source){&part, 1, 0, 0}, &writer, &error));
    assert_contains(error.message, cause);
    assert_int_equal(writer.count, 0);
}

static void bad_sources_are_refused(void **state) {
    (void)state;
    check_refusal(
        (brume_part_source){3, 1, (const uint32_t[]){0, 1, 3}, .positions = unit_triangle},
        "index 3 is out of range");
    check_refusal((brume_part_source){3, 2, .positions = unit_triangle}, "need 6 vertices");
    check_refusal((brume_part_source){3, 1, .positions = (const float[9]){[4] = NAN}},
                  "vertex 1 is not finite");
    check_refusal((brume_part_source){3, 1, .positions = (const float[9]){1e20F}}, "limit");
    check_refusal((brume_part_source){3, UINT32_MAX, .positions = unit_triangle}, "limit");
    check_refusal((brume_part_source){3, 1, .positions = NULL}, "no positions");
    check_refusal((brume_part_source){3, 1, .positions = unit_triangle, .influence_count = 4},
                  "joints and weights");
}

static void damaged_bytes_are_refused(void **state) {
    (void)state;
    const test_mesh mesh =
        encode_parts(&(brume_part_source){3, 1, .positions = unit_triangle}, 1, 0);
    brume_mesh_data data;
    brume_error error;
    for (size_t size = 0; size < mesh.bytes.count; size++)
        assert_false(
            brume_mesh_decode(&(brume_reader){.bytes = {mesh.bytes.items, size}}, &data, &error));
    ((brume_uvec4 *)mesh.data.triangles)->y = 3;
    assert_false(brume_mesh_decode(&(brume_reader){.bytes = brume_writer_bytes(&mesh.bytes)}, &data,
                                   &error));
    assert_int_equal(error.code, BRUME_ERROR_CORRUPT);
    free(mesh.bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_triangle_survives_once),
        cmocka_unit_test(clusters_are_full_and_compact),
        cmocka_unit_test(useless_triangles_are_dropped),
        cmocka_unit_test(coincident_triangles_that_differ_are_kept),
        cmocka_unit_test(attributes_are_cleaned),
        cmocka_unit_test(weights_are_cleaned),
        cmocka_unit_test(vertices_that_deform_apart_are_not_welded),
        cmocka_unit_test(posed_bounds_follow_joints_and_morphs),
        cmocka_unit_test(a_far_mesh_is_centred_exactly),
        cmocka_unit_test(bad_sources_are_refused),
        cmocka_unit_test(damaged_bytes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
