#include "base/trs.h"

#include <math.h>

/* First `b`, then `a`. */
static brume_quaternion multiply(brume_quaternion a, brume_quaternion b) {
    const brume_dvec3 blend =
        brume_dvec3_add(brume_dvec3_scale(b.axis, a.w), brume_dvec3_scale(a.axis, b.w));
    return (brume_quaternion){.axis = brume_dvec3_add(blend, brume_dvec3_cross(a.axis, b.axis)),
                              .w = a.w * b.w - brume_dvec3_dot(a.axis, b.axis)};
}

brume_dvec3 brume_turn_between(brume_quaternion from, brume_quaternion to) {
    from.w = -from.w;
    const brume_quaternion turn = multiply(to, from);
    const double sine = brume_dvec3_length(turn.axis);
    const double radians = copysign(2 * atan2(sine, fabs(turn.w)), turn.w);
    return brume_dvec3_scale(turn.axis, sine > 0 ? radians / sine : 0);
}

brume_quaternion brume_turn_apply(brume_quaternion from, brume_dvec3 turn) {
    const double radians = brume_dvec3_length(turn);
    if (radians == 0)
        return from;
    const brume_quaternion step = {.axis = brume_dvec3_scale(turn, sin(radians / 2) / radians),
                                   .w = cos(radians / 2)};
    return multiply(step, from);
}

brume_affine brume_trs_matrix(const brume_trs *trs) {
    return brume_affine_compose(trs->translation, trs->rotation.raw, trs->scale);
}

/* From the largest of its components, so that nothing is divided by a small number (Shepperd). */
static brume_quaternion quaternion_of(const brume_dvec3 axes[3]) {
    const double trace = axes[0].x + axes[1].y + axes[2].z;
    if (trace > 0) {
        const double w = sqrt(1 + trace) / 2;
        const brume_dvec3 skew = {
            {axes[1].z - axes[2].y, axes[2].x - axes[0].z, axes[0].y - axes[1].x}};
        return (brume_quaternion){.axis = brume_dvec3_scale(skew, 0.25 / w), .w = w};
    }
    int i = axes[1].y > axes[0].x;
    i = axes[2].z > axes[i].raw[i] ? 2 : i;
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    brume_quaternion result;
    result.raw[i] = sqrt(1 + 2 * axes[i].raw[i] - trace) / 2;
    result.raw[j] = (axes[i].raw[j] + axes[j].raw[i]) / (4 * result.raw[i]);
    result.raw[k] = (axes[i].raw[k] + axes[k].raw[i]) / (4 * result.raw[i]);
    result.w = (axes[j].raw[k] - axes[k].raw[j]) / (4 * result.raw[i]);
    return result;
}

/* The first of the candidates that has a direction. */
static brume_dvec3 first_direction(brume_dvec3 a, brume_dvec3 b, brume_dvec3 c) {
    return brume_dvec3_normalize(brume_dvec3_dot(a, a) > 0 ? a : brume_dvec3_dot(b, b) > 0 ? b : c);
}

brume_trs brume_trs_of(const brume_affine *affine) {
    const brume_dvec3 x = brume_affine_column(affine, 0), y = brume_affine_column(affine, 1),
                      z = brume_affine_column(affine, 2);
    const double handedness = brume_affine_determinant(affine) < 0 ? -1 : 1;
    brume_dvec3 axes[3];
    axes[0] = first_direction(brume_dvec3_scale(x, handedness), brume_dvec3_cross(y, z),
                              (brume_dvec3){{1, 0, 0}});
    const brume_dvec3 any =
        fabs(axes[0].y) < 0.7 ? (brume_dvec3){{0, 1, 0}} : (brume_dvec3){{0, 0, 1}};
    axes[2] = first_direction(brume_dvec3_cross(axes[0], y),
                              brume_dvec3_cross(axes[0], brume_dvec3_cross(z, axes[0])),
                              brume_dvec3_cross(axes[0], any));
    axes[1] = brume_dvec3_cross(axes[2], axes[0]);
    return (brume_trs){
        .translation = brume_affine_column(affine, 3),
        .rotation = quaternion_of(axes),
        .scale = {{brume_dvec3_dot(axes[0], x), brume_dvec3_dot(axes[1], y),
                   brume_dvec3_dot(axes[2], z)}},
    };
}
