#include "transcode/aggregate/silhouette.h"

enum {
    SIDE = 64 /* a row of pixels is one word */
};

/* Near the axes, which fences tend to face, and near the diagonals. None is exact, so that no wire
 * runs along a row of pixels and no row of leaves hides behind its first. */
static const brume_vec3 DIRECTIONS[BRUME_SILHOUETTE_VIEWS] = {
    {{1, 0.03F, 0.02F}},      {{0.02F, 1, 0.03F}},      {{0.03F, 0.02F, 1}},
    {{0.56F, 0.62F, 0.53F}},  {{-0.61F, 0.52F, 0.58F}}, {{0.55F, -0.63F, 0.53F}},
    {{0.59F, 0.51F, -0.62F}},
};
static const brume_vec3 SLANT = {{0.21F, 0.89F, -0.4F}};

/* The first pixel whose centre is at or past the coordinate. */
static int first_pixel(float coordinate) {
    return (int)ceilf(glm_clamp(coordinate - 0.5F, 0, SIDE));
}

static void draw_triangle(uint64_t *rows, const brume_vec2 *corners) {
    const float top = glm_min(corners[0].y, glm_min(corners[1].y, corners[2].y));
    const float bottom = glm_max(corners[0].y, glm_max(corners[1].y, corners[2].y));
    for (int row = first_pixel(top), end = first_pixel(bottom); row < end; row++) {
        const float y = row + 0.5F;
        float left = SIDE, right = 0;
        for (int side = 0; side < 3; side++) {
            const brume_vec2 a = corners[side], b = corners[(side + 1) % 3];
            if ((a.y <= y) == (b.y <= y))
                continue;
            const float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            left = glm_min(left, x);
            right = glm_max(right, x);
        }
        const int first = first_pixel(left), count = first_pixel(right) - first;
        if (count > 0)
            rows[row] |= UINT64_MAX >> (SIDE - count) << first;
    }
}

brume_silhouette brume_draw_silhouette(const brume_surface *surface, const uint32_t *faces,
                                       uint32_t face_count, brume_vec3 center, float radius) {
    brume_silhouette silhouette = {0};
    for (int view = 0; view < BRUME_SILHOUETTE_VIEWS; view++) {
        const brume_vec3 across = brume_direction_of(glms_vec3_cross(DIRECTIONS[view], SLANT));
        const brume_vec3 up = brume_direction_of(glms_vec3_cross(DIRECTIONS[view], across));
        uint64_t rows[SIDE] = {0};
        for (uint32_t index = 0; index < face_count; index++) {
            const brume_triangle triangle = brume_face_triangle(surface, faces[index]);
            brume_vec2 corners[3];
            for (int corner = 0; corner < 3; corner++) {
                const brume_vec3 offset = glms_vec3_scale(
                    glms_vec3_sub(triangle.corners[corner], center), SIDE / (2 * radius));
                corners[corner] = (brume_vec2){{glms_vec3_dot(offset, across) + SIDE / 2.0F,
                                                glms_vec3_dot(offset, up) + SIDE / 2.0F}};
            }
            draw_triangle(rows, corners);
        }
        for (int row = 0; row < SIDE; row++)
            silhouette.shares[view] += (float)__builtin_popcountll(rows[row]) / (SIDE * SIDE);
        silhouette.mean += silhouette.shares[view] / BRUME_SILHOUETTE_VIEWS;
    }
    return silhouette;
}
