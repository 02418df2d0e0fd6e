/* The numbers of descriptors: their defaults and their ranges. */
#pragma once

#include "base/affine.h"
#include "base/error.h"
#include "base/shared_types.h"

#include <brume/types.h>

/* No length, time or amount may be larger, so that products of a few still fit a float. */
#define BRUME_MAX_MAGNITUDE 1e18

static inline brume_dvec3 brume_dvec3_from(const double values[3]) {
    return (brume_dvec3){{values[0], values[1], values[2]}};
}

static inline brume_vec3 brume_color_from(const double color[3], double factor) {
    return (brume_vec3){{color[0] * factor, color[1] * factor, color[2] * factor}};
}

/* The phase function is singular at the ends. */
static inline float brume_anisotropy_from(double anisotropy) {
    return glm_clamp((float)anisotropy, -0.999f, 0.999f);
}

bool brume_field_is_zero(const double *values, size_t count);

/* Sets the values to `fallback` if they are all zero, unless they are `literal`. */
void brume_field_default(double *values, size_t count, bool literal, double fallback);

typedef struct brume_field_range {
    const char *name;
    const double *values;
    size_t count;
    double min, max;
} brume_field_range;

/* Rows for members of `*desc`. */
#define BRUME_RANGE_OF(desc, member, min, max)                                                     \
    {                                                                                              \
#member, (const double *)&(desc)->member, sizeof((desc)->member) / (sizeof(double)), min,  \
            max                                                                                    \
    }
#define BRUME_SIGNED(desc, member)                                                                 \
    BRUME_RANGE_OF(desc, member, -BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE)
#define BRUME_UNSIGNED(desc, member) BRUME_RANGE_OF(desc, member, 0, BRUME_MAX_MAGNITUDE)

/* Fails on the first value that is outside its range or not a number. */
bool brume_fields_check(const brume_field_range *ranges, size_t count, brume_error *error);
/* For a value of an enumeration that runs from 0 to `last`. */
bool brume_choice_check(const char *name, int value, int last, brume_error *error);
