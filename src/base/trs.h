/* Transforms held as translation, rotation and scale, which can be rounded and blended. */
#pragma once

#include "base/affine.h"

/* Of unit length. */
typedef union brume_quaternion {
    struct {
        brume_dvec3 axis; /* times the sine of half the angle */
        double w;
    };
    double raw[4];
} brume_quaternion;

typedef struct brume_trs {
    brume_dvec3 translation;
    brume_quaternion rotation;
    brume_dvec3 scale;
} brume_trs;

/* The shortest turn that, after `from`, gives `to`: its axis times its angle in radians. */
brume_dvec3 brume_turn_between(brume_quaternion from, brume_quaternion to);
brume_quaternion brume_turn_apply(brume_quaternion from, brume_dvec3 turn);

brume_affine brume_trs_matrix(const brume_trs *trs);
/* Drops any shear. Only the first scale is ever negative. */
brume_trs brume_trs_of(const brume_affine *affine);
