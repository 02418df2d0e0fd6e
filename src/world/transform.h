/* From the public transform and fit to matrices. */
#pragma once

#include "world/fields.h"

/* Checks the transform and gives its scale the default, unless `literal` has that field. */
bool brume_transform_complete(brume_transform *transform, uint32_t literal, brume_error *error);
/* The transform must be complete. */
brume_affine brume_transform_matrix(const brume_transform *transform);

bool brume_fit_check(const brume_fit *fit, brume_error *error);
bool brume_fit_needs_bounds(const brume_fit *fit);
/* `bounds` are in the file's own space. */
brume_affine brume_fit_matrix(const brume_fit *fit, brume_box bounds);

/* Scales the quaternion to unit length. One of no length becomes the identity. */
void brume_quaternion_normalize(double quaternion[4]);
/* By how much lengths grow, on average. */
double brume_affine_mean_scale(const brume_affine *affine);
bool brume_affine_is_same(const brume_affine *a, const brume_affine *b);
/* A chain of scales can overflow a float. What it carries then shrinks to nothing. */
brume_affine brume_affine_or_nothing(brume_affine affine);
