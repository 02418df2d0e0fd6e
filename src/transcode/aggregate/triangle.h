/* The geometry of one triangle. */
#pragma once

#include "base/shared_types.h"

typedef struct brume_triangle {
    brume_vec3 corners[3];
} brume_triangle;

/* The normal, times the area. */
static inline brume_vec3 brume_triangle_span(brume_triangle triangle) {
    return glms_vec3_scale(glms_vec3_cross(glms_vec3_sub(triangle.corners[1], triangle.corners[0]),
                                           glms_vec3_sub(triangle.corners[2], triangle.corners[0])),
                           0.5F);
}

static inline float brume_triangle_area(brume_triangle triangle) {
    return glms_vec3_norm(brume_triangle_span(triangle));
}

/* `shares` are the corners' barycentric weights. */
static inline brume_vec3 brume_triangle_point(brume_triangle triangle, brume_vec3 shares) {
    const brume_vec3 a = triangle.corners[0];
    return glms_vec3_muladds(glms_vec3_sub(triangle.corners[2], a), shares.z,
                             glms_vec3_muladds(glms_vec3_sub(triangle.corners[1], a), shares.y, a));
}

static inline brume_vec3 brume_triangle_center(brume_triangle triangle) {
    return brume_triangle_point(triangle, glms_vec3_fill(1.0F / 3));
}

/* Zero stays zero. Unlike cglm's, it takes the spans of tiny triangles. */
static inline brume_vec3 brume_direction_of(brume_vec3 vector) {
    const float length = glms_vec3_norm(vector);
    return length > 0 ? glms_vec3_divs(vector, length) : glms_vec3_zero();
}

/* The shares of its point that is nearest to `point`. It may have no area. */
brume_vec3 brume_triangle_nearest(brume_triangle triangle, brume_vec3 point);
