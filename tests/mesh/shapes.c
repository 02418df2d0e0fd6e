#include "mesh/shapes.h"

brume_vec3 random_point(uint64_t *random) {
    brume_vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = (float)(2 * random_unit(random) - 1);
    return point;
}

void add_triangle(test_shape *shape, brume_vec3 a, brume_vec3 b, brume_vec3 c) {
    brume_array_push(shape, a);
    brume_array_push(shape, b);
    brume_array_push(shape, c);
}

void add_grid(test_shape *shape, brume_vec3 corner, brume_vec3 across, brume_vec3 up, int cells) {
    for (int cell = 0; cell < cells * cells; cell++) {
        brume_vec3 points[4];
        for (int i = 0; i < 4; i++) {
            const int column = cell % cells + i % 2, row = cell / cells + i / 2;
            points[i] = glms_vec3_add(corner, glms_vec3_scale(across, (float)column / cells));
            points[i] = glms_vec3_add(points[i], glms_vec3_scale(up, (float)row / cells));
        }
        add_triangle(shape, points[0], points[1], points[3]);
        add_triangle(shape, points[0], points[3], points[2]);
    }
}

void add_cube(test_shape *shape, int cells) {
    for (int face = 0; face < 6; face++) {
        const int axis = face % 3, side = face / 3;
        brume_vec3 corner = {{-1, -1, -1}}, edges[2] = {0};
        corner.raw[axis] = side ? 1 : -1;
        edges[0].raw[(axis + 1) % 3] = edges[1].raw[(axis + 2) % 3] = 2;
        add_grid(shape, corner, edges[!side], edges[side], cells);
    }
}

static brume_vec3 sphere_point(int ring, int segment, int rings) {
    const double down = BRUME_PI * ring / rings,
                 around = BRUME_PI * (segment % (2 * rings)) / rings;
    const double radius = ring == rings ? 0 : sin(down);
    return (brume_vec3){{radius * sin(around), cos(down), radius * cos(around)}};
}

void add_sphere(test_shape *shape, int rings) {
    for (int ring = 0; ring < rings; ring++)
        for (int segment = 0; segment < 2 * rings; segment++) {
            const brume_vec3 first = sphere_point(ring, segment, rings);
            const brume_vec3 opposite = sphere_point(ring + 1, segment + 1, rings);
            add_triangle(shape, first, sphere_point(ring + 1, segment, rings), opposite);
            add_triangle(shape, first, opposite, sphere_point(ring, segment + 1, rings));
        }
}

void add_soup(test_shape *shape, int count, float size, uint64_t *random) {
    for (int i = 0; i < count; i++) {
        const brume_vec3 a = random_point(random);
        const brume_vec3 b = glms_vec3_add(a, glms_vec3_scale(random_point(random), size));
        add_triangle(shape, a, b, glms_vec3_add(a, glms_vec3_scale(random_point(random), size)));
    }
}

brume_part_source shape_part(const test_shape *shape) {
    return (brume_part_source){.vertex_count = shape->count,
                               .triangle_count = shape->count / 3,
                               .positions = (const float *)shape->items};
}

test_mesh encode_parts(const brume_part_source *parts, uint32_t part_count, uint32_t morph_count) {
    test_mesh mesh = {0};
    brume_error error;
    const brume_mesh_source source = {parts, part_count, morph_count, 0};
    assert_succeeds(brume_mesh_encode(&source, &mesh.bytes, &error), error);
    brume_reader reader = {.bytes = brume_writer_bytes(&mesh.bytes)};
    assert_succeeds(brume_mesh_decode(&reader, &mesh.data, &error), error);
    assert_int_equal(reader.offset, mesh.bytes.count);
    return mesh;
}

test_mesh encode_shape(const test_shape *shape) {
    const brume_part_source part = shape_part(shape);
    return encode_parts(&part, 1, 0);
}

brume_dvec3 widen_point(brume_vec3 point) {
    return (brume_dvec3){{point.x, point.y, point.z}};
}

brume_vec3 unpack_direction(uint32_t packed) {
    const float x = (float)(int16_t)packed / INT16_MAX;
    const float y = (float)(int16_t)(packed >> 16) / INT16_MAX;
    const float z = 1 - fabsf(x) - fabsf(y);
    if (z >= 0)
        return glms_vec3_normalize((brume_vec3){{x, y, z}});
    return glms_vec3_normalize(
        (brume_vec3){{copysignf(1 - fabsf(y), x), copysignf(1 - fabsf(x), y), z}});
}
