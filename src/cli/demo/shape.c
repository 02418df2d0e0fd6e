#include "cli/demo/shape.h"

#include "cli/demo/materials.h"

vec3s demo_color(uint32_t srgb) {
    vec3s color;
    for (int channel = 0; channel < 3; channel++)
        color.raw[channel] = powf((float)(srgb >> (16 - 8 * channel) & 255) / 255, 2.2f);
    return color;
}

void demo_paint(demo_shape *shape, demo_finish finish, uint32_t srgb) {
    shape->finish = finish;
    shape->color = demo_color(srgb);
}

static uint32_t add_vertex(demo_shape *shape, vec3s position, vec3s normal, float across_m,
                           float up_m) {
    demo_part *part = &shape->parts[shape->finish];
    const float tile_m = demo_tile_size_m(shape->finish);
    brume_array_push(&part->positions, position);
    brume_array_push(&part->normals, normal);
    brume_array_push(&part->uvs, (vec2s){{across_m / tile_m, -up_m / tile_m}});
    brume_array_push(&part->colors, glms_vec4(shape->color, 1));
    return (uint32_t)part->positions.count - 1;
}

static void add_triangle(demo_shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[] = {a, b, c};
    for (size_t corner = 0; corner < 3; corner++)
        brume_array_push(&shape->parts[shape->finish].indices, corners[corner]);
}

/* A level direction at right angles to `direction`. */
static vec3s level_across(vec3s direction) {
    const vec3s across = DEMO_VEC3(direction.z, 0, -direction.x);
    return glms_vec3_norm(across) > 1e-4f ? glms_vec3_normalize(across) : DEMO_VEC3(1, 0, 0);
}

void demo_polygon(demo_shape *shape, const vec3s *corners, size_t count) {
    const vec3s normal = glms_vec3_crossn(glms_vec3_sub(corners[1], corners[0]),
                                          glms_vec3_sub(corners[2], corners[0]));
    const vec3s across = level_across(normal), up = glms_vec3_cross(normal, across);
    for (uint32_t corner = 0; corner < count; corner++) {
        const vec3s point = corners[corner];
        const uint32_t vertex = add_vertex(shape, point, normal, glms_vec3_dot(point, across),
                                           glms_vec3_dot(point, up));
        if (corner >= 2)
            add_triangle(shape, vertex - corner, vertex - 1, vertex);
    }
}

/* The edges are right-handed. */
static void add_block(demo_shape *shape, vec3s corner, const vec3s edges[3]) {
    for (int face = 0; face < 6; face++) {
        const bool far = face >= 3;
        const vec3s start = far ? glms_vec3_add(corner, edges[face % 3]) : corner;
        const vec3s first = edges[(face + 2 - far) % 3], second = edges[(face + 1 + far) % 3];
        DEMO_POLYGON(shape, start, glms_vec3_add(start, first),
                     glms_vec3_add(start, glms_vec3_add(first, second)),
                     glms_vec3_add(start, second));
    }
}

void demo_box(demo_shape *shape, vec3s min, vec3s max) {
    const vec3s size = glms_vec3_sub(max, min);
    add_block(shape, min, (vec3s[]){{{size.x, 0, 0}}, {{0, size.y, 0}}, {{0, 0, size.z}}});
}

void demo_beam(demo_shape *shape, vec3s from, vec3s to, float width, float height) {
    const vec3s along = glms_vec3_sub(to, from);
    const vec3s across = glms_vec3_scale(level_across(along), width);
    const vec3s up = glms_vec3_scale(glms_vec3_crossn(along, across), height);
    add_block(shape, glms_vec3_muladds(glms_vec3_add(across, up), -0.5f, from),
              (vec3s[]){across, up, along});
}

void demo_lattice(demo_shape *shape, vec3s from, vec3s to, float from_half, float to_half,
                  int bay_count) {
    const vec3s axis = glms_vec3_normalize(glms_vec3_sub(to, from));
    for (int bay = 0; bay < bay_count; bay++)
        for (int side = 0; side < 4; side++) {
            vec3s joints[2][2];
            for (int joint = 0; joint < 4; joint++) {
                const int level = bay + joint / 2, corner = side + joint % 2;
                const float share = (float)level / (float)bay_count;
                const vec3s out =
                    glms_vec3_rotate(DEMO_VEC3(0, 0, GLM_SQRT2f), glm_rad(45 + 90 * corner), axis);
                joints[joint / 2][joint % 2] = glms_vec3_muladds(
                    out, glm_lerp(from_half, to_half, share), glms_vec3_lerp(from, to, share));
            }
            const float chord_m = 0.14f + 0.08f * from_half;
            demo_beam(shape, joints[0][0], joints[1][0], chord_m, chord_m);
            demo_beam(shape, joints[1][0], joints[1][1], 0.1f, 0.1f);
            demo_beam(shape, joints[0][bay % 2], joints[1][1 - bay % 2], 0.1f, 0.1f);
        }
}

static void add_cone(demo_shape *shape, vec3s from, vec3s to, float from_radius, float to_radius) {
    const float radius = fmaxf(from_radius, to_radius), length = glms_vec3_distance(from, to);
    const int sides = radius < 0.06f ? 5 : radius < 0.6f ? 12 : 32;
    const vec3s axis =
        length > 0 ? glms_vec3_divs(glms_vec3_sub(to, from), length) : DEMO_VEC3(0, 1, 0);
    const vec3s across = level_across(axis);
    for (int side = 0; side <= sides; side++) {
        const float angle = 2 * GLM_PIf * (float)side / (float)sides;
        const vec3s out = glms_vec3_rotate(across, angle, axis);
        const vec3s normal = glms_vec3_normalize(
            glms_vec3_muladds(axis, from_radius - to_radius, glms_vec3_scale(out, length)));
        const uint32_t low = add_vertex(shape, glms_vec3_muladds(out, from_radius, from), normal,
                                        angle * radius, from.y);
        add_vertex(shape, glms_vec3_muladds(out, to_radius, to), normal, angle * radius,
                   from.y + hypotf(length, to_radius - from_radius));
        if (side == 0)
            continue;
        add_triangle(shape, low - 2, low, low + 1);
        add_triangle(shape, low - 2, low + 1, low - 1);
    }
}

void demo_tube(demo_shape *shape, vec3s from, vec3s to, float from_radius, float to_radius) {
    const vec3s nudge = glms_vec3_scale_as(glms_vec3_sub(to, from), 0.002f);
    add_cone(shape, glms_vec3_sub(from, nudge), from, 0, from_radius);
    add_cone(shape, from, to, from_radius, to_radius);
    add_cone(shape, to, glms_vec3_add(to, nudge), to_radius, 0);
}

vec3s demo_rope_point(vec3s from, vec3s to, float sag, float share) {
    vec3s point = glms_vec3_lerp(from, to, share);
    point.y -= 4 * sag * share * (1 - share);
    return point;
}

void demo_rope(demo_shape *shape, vec3s from, vec3s to, float sag, float radius) {
    const int steps = sag > 0 ? 12 : 1;
    for (int step = 0; step < steps; step++)
        add_cone(shape, demo_rope_point(from, to, sag, (float)step / (float)steps),
                 demo_rope_point(from, to, sag, (float)(step + 1) / (float)steps), radius, radius);
}

void demo_lathe(demo_shape *shape, vec3s foot, const vec2s *profile, size_t count) {
    for (const vec2s *point = profile; point + 1 < profile + count; point++)
        add_cone(shape, DEMO_VEC3(foot.x, foot.y + point[0].y, foot.z),
                 DEMO_VEC3(foot.x, foot.y + point[1].y, foot.z), point[0].x, point[1].x);
}

void demo_grid(demo_shape *shape, const vec3s *points, const vec3s *colors, int columns, int rows) {
    const int stride = columns + 1;
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++) {
            const int index = row * stride + column;
            const vec3s point = points[index];
            const vec3s along_u =
                glms_vec3_sub(points[index + (column < columns)], points[index - (column > 0)]);
            const vec3s along_v = glms_vec3_sub(points[index + stride * (row < rows)],
                                                points[index - stride * (row > 0)]);
            const vec3s normal =
                glms_vec3_crossn(glms_vec3_normalize(along_u), glms_vec3_normalize(along_v));
            if (colors)
                shape->color = colors[index];
            const uint32_t vertex = add_vertex(shape, point, normal, point.x + 0.4f * point.z,
                                               point.y - (shape->is_upright ? 0 : 0.9f * point.z));
            const uint32_t below = vertex - (uint32_t)stride;
            if (row == 0 || column == 0)
                continue;
            add_triangle(shape, below - 1, below, vertex);
            add_triangle(shape, below - 1, vertex, vertex - 1);
        }
}

void demo_sheet(demo_shape *shape, demo_sheet_function *point_at, const void *user, int columns,
                int rows) {
    vec3s *points = brume_allocate((size_t)(columns + 1) * (rows + 1), sizeof *points);
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++)
            points[row * (columns + 1) + column] =
                point_at(user, (float)column / (float)columns, (float)row / (float)rows);
    demo_grid(shape, points, NULL, columns, rows);
    free(points);
}

typedef struct lump {
    vec3s center, radii;
    float roughness;
} lump;

static vec3s lump_point(const void *user, float u, float v) {
    const lump *made = user;
    const float latitude = GLM_PIf * glm_lerp(-0.499f, 0.499f, v), longitude = 2 * GLM_PIf * u;
    const vec3s out = DEMO_VEC3(cosf(latitude) * sinf(longitude), sinf(latitude),
                                cosf(latitude) * cosf(longitude));
    const float bulge = demo_fractal(glms_vec3_muladds(out, 1.1f, made->center), 3, 0);
    return glms_vec3_muladds(glms_vec3_mul(out, made->radii), 1 + made->roughness * bulge,
                             made->center);
}

void demo_ball(demo_shape *shape, vec3s center, float radius) {
    demo_sheet(shape, lump_point, &(lump){center, glms_vec3_broadcast(radius), 0}, 10, 6);
}

void demo_lump(demo_shape *shape, vec3s center, vec3s radii) {
    demo_sheet(shape, lump_point, &(lump){center, radii, 0.4f}, 11, 7);
}

void demo_shape_turn(demo_shape *shape, double degrees) {
    const vec3s origin = glms_vec3_zero();
    for (demo_part *part = shape->parts; part < shape->parts + DEMO_FINISH_COUNT; part++)
        for (size_t vertex = 0; vertex < part->positions.count; vertex++) {
            vec3s *position = &part->positions.items[vertex],
                  *normal = &part->normals.items[vertex];
            *position = demo_placed_point(*position, origin, degrees);
            *normal = demo_placed_point(*normal, origin, degrees);
        }
}

brume_mesh demo_shape_finish(demo_scene *scene, demo_shape *shape, const char *label) {
    brume_part_desc parts[DEMO_FINISH_COUNT];
    brume_mesh_desc desc = {.struct_size = sizeof desc, .label = label, .parts = parts};
    for (int finish = 0; finish < DEMO_FINISH_COUNT; finish++) {
        const demo_part *part = &shape->parts[finish];
        if (part->indices.count)
            parts[desc.part_count++] = (brume_part_desc){
                .struct_size = sizeof(brume_part_desc),
                .vertex_count = (uint32_t)part->positions.count,
                .index_count = (uint32_t)part->indices.count,
                .indices = part->indices.items,
                .positions = part->positions.items->raw,
                .normals = part->normals.items->raw,
                .uvs = part->uvs.items->raw,
                .colors = part->colors.items->raw,
                .material = scene->materials[finish],
            };
    }
    brume_mesh mesh = {0};
    DEMO_TRY(scene, brume_mesh_create, &desc, &mesh);
    for (demo_part *part = shape->parts; part < shape->parts + DEMO_FINISH_COUNT; part++) {
        free(part->positions.items);
        free(part->normals.items);
        free(part->uvs.items);
        free(part->colors.items);
        free(part->indices.items);
    }
    *shape = (demo_shape){0};
    return mesh;
}
