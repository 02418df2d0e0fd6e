/* Sums of squared linear functions of a point (Garland and Heckbert, "Surface Simplification Using
 * Quadric Error Metrics"). */
#pragma once

#include "base/shared_types.h"

/* p.A.p + 2 b.p + c, where A is symmetric. */
typedef struct brume_quadric {
    double xx, xy, xz, yy, yz, zz;
    double x, y, z;
    double c;
} brume_quadric;

static inline void brume_quadric_add(brume_quadric *sum, const brume_quadric *other) {
    *sum = (brume_quadric){sum->xx + other->xx, sum->xy + other->xy, sum->xz + other->xz,
                           sum->yy + other->yy, sum->yz + other->yz, sum->zz + other->zz,
                           sum->x + other->x,   sum->y + other->y,   sum->z + other->z,
                           sum->c + other->c};
}

/* Adds weight * (slope.p + offset)^2. */
static inline void brume_quadric_add_square(brume_quadric *sum, brume_vec3 slope, double offset,
                                            double weight) {
    const double x = slope.x * weight, y = slope.y * weight, z = slope.z * weight;
    brume_quadric_add(sum, &(brume_quadric){x * slope.x, x * slope.y, x * slope.z, y * slope.y,
                                            y * slope.z, z * slope.z, x * offset, y * offset,
                                            z * offset, weight * offset * offset});
}

static inline double brume_precise_dot(brume_vec3 a, brume_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

static inline void brume_quadric_add_plane(brume_quadric *sum, brume_vec3 normal, brume_vec3 point,
                                           double weight) {
    brume_quadric_add_square(sum, normal, -brume_precise_dot(normal, point), weight);
}

/* Adds weight * |(b - a) x (p - a)|^2: twice the area that the edge sweeps to reach p, squared. */
void brume_quadric_add_sweep(brume_quadric *sum, brume_vec3 a, brume_vec3 b, double weight);

/* Never negative. */
double brume_quadric_at(const brume_quadric *quadric, brume_vec3 point);
/* Where it is least. Along directions in which it hardly changes, that is level with `near`. */
brume_vec3 brume_quadric_minimize(const brume_quadric *quadric, brume_vec3 near);
