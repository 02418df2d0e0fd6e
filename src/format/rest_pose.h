/* A part's place in its group, rounded so that copies which differ only by noise are equal. */
#pragma once

#include "base/affine.h"

/* Scales, shears, turns about Z, X and then Y, and moves. Editors snap these very numbers, so they
 * are rounded in place of the matrix, and a snapped pose is kept exactly. */
typedef struct brume_rest_pose {
    double translation[3];
    double degrees[3]; /* about X, Y and Z */
    double scale[3];   /* only the first is ever negative */
    double shear[3];   /* of Y along X, of Z along X, and of Z along Y */
} brume_rest_pose;

/* The translation is rounded to between 1/8,000 and 1/21,000 of `group_size`. */
brume_rest_pose brume_rest_pose_round(const brume_affine *group_from_mesh, double group_size);
brume_affine brume_rest_pose_matrix(const brume_rest_pose *pose);
