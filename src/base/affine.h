/* Points, boxes and transforms in double precision, as the CPU holds them. cglm is float only. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef union brume_dvec3 {
    struct {
        double x, y, z;
    };
    double raw[3];
} brume_dvec3;

/* Empty when min > max on any axis. */
typedef struct brume_box {
    brume_dvec3 min, max;
} brume_box;

/* Column 3 is the translation. Transforms are named a_from_b: a_from_b * b_from_c = a_from_c. */
typedef struct brume_affine {
    double rows[3][4];
} brume_affine;

#define BRUME_PI 3.14159265358979323846
#define BRUME_RADIANS_PER_DEGREE (BRUME_PI / 180)

static inline brume_dvec3 brume_dvec3_add(brume_dvec3 a, brume_dvec3 b) {
    return (brume_dvec3){{a.x + b.x, a.y + b.y, a.z + b.z}};
}

static inline brume_dvec3 brume_dvec3_subtract(brume_dvec3 a, brume_dvec3 b) {
    return (brume_dvec3){{a.x - b.x, a.y - b.y, a.z - b.z}};
}

static inline brume_dvec3 brume_dvec3_scale(brume_dvec3 vector, double factor) {
    return (brume_dvec3){{vector.x * factor, vector.y * factor, vector.z * factor}};
}

static inline brume_dvec3 brume_dvec3_cross(brume_dvec3 a, brume_dvec3 b) {
    return (brume_dvec3){{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}};
}

static inline double brume_dvec3_dot(brume_dvec3 a, brume_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double brume_dvec3_length(brume_dvec3 vector) {
    return sqrt(brume_dvec3_dot(vector, vector));
}

/* Zero stays zero. */
brume_dvec3 brume_dvec3_normalize(brume_dvec3 vector);

brume_box brume_box_empty(void);

static inline bool brume_box_is_empty(brume_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline brume_box brume_box_union(brume_box a, brume_box b) {
    if (brume_box_is_empty(a))
        return b;
    if (brume_box_is_empty(b))
        return a;
    for (int axis = 0; axis < 3; axis++) {
        a.min.raw[axis] = b.min.raw[axis] < a.min.raw[axis] ? b.min.raw[axis] : a.min.raw[axis];
        a.max.raw[axis] = b.max.raw[axis] > a.max.raw[axis] ? b.max.raw[axis] : a.max.raw[axis];
    }
    return a;
}

static inline brume_box brume_box_include(brume_box box, brume_dvec3 point) {
    return brume_box_union(box, (brume_box){point, point});
}

/* This and the next are zero for an empty box. */
static inline brume_dvec3 brume_box_center(brume_box box) {
    if (brume_box_is_empty(box))
        return (brume_dvec3){{0, 0, 0}};
    return brume_dvec3_scale(brume_dvec3_add(box.min, box.max), 0.5);
}

static inline brume_dvec3 brume_box_size(brume_box box) {
    return brume_box_is_empty(box) ? (brume_dvec3){{0, 0, 0}}
                                   : brume_dvec3_subtract(box.max, box.min);
}

/* Narrows [first, last] to the t at which from + t * along is inside. False if none is left. */
bool brume_box_clip(brume_box box, brume_dvec3 from, brume_dvec3 along, double *first,
                    double *last);

brume_affine brume_affine_identity(void);
brume_affine brume_affine_translation(brume_dvec3 offset);
/* A 4x4 matrix by columns, as glTF and the public API have it. Its last row is not read. */
brume_affine brume_affine_from_columns(const double columns[16]);
void brume_affine_to_columns(const brume_affine *affine, double columns[16]);
/* Scales, rotates by a unit quaternion (x, y, z, w), then moves. */
brume_affine brume_affine_compose(brume_dvec3 translation, const double rotation[4],
                                  brume_dvec3 scale);
brume_affine brume_affine_multiply(const brume_affine *a_from_b, const brume_affine *b_from_c);
double brume_affine_determinant(const brume_affine *affine);
/* False if there is no finite inverse. */
bool brume_affine_invert(const brume_affine *affine, brume_affine *inverse);
/* The same, but one that flattens space to a plane is first given a little thickness. */
bool brume_affine_thicken(brume_affine *affine, brume_affine *inverse);
bool brume_affine_is_finite(const brume_affine *affine);
brume_dvec3 brume_affine_column(const brume_affine *affine, int column);
brume_dvec3 brume_affine_point(const brume_affine *affine, brume_dvec3 point);
brume_dvec3 brume_affine_vector(const brume_affine *affine, brume_dvec3 vector);
/* An empty box stays empty. */
brume_box brume_affine_box(const brume_affine *affine, brume_box box);
/* 0 inside it. */
double brume_distance_to_box(brume_box box, brume_dvec3 point);
