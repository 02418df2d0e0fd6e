/* Keyframes that drive the fields of a descriptor. */
#pragma once

#include "base/memory.h"
#include "world/fields.h"

/* A field that tracks may drive: `width` doubles at `offset` in the descriptor. */
typedef struct brume_track_target {
    brume_field field;
    size_t offset, width;
    double min, max;
} brume_track_target;

#define BRUME_TARGET(type, member, field, min, max)                                                \
    { field, offsetof(type, member), sizeof(((type *)0)->member) / (sizeof(double)), min, max }
#define BRUME_SIGNED_TARGET(type, member, field)                                                   \
    BRUME_TARGET(type, member, field, -BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE)
#define BRUME_TRANSFORM_TARGETS(type)                                                              \
    BRUME_SIGNED_TARGET(type, transform.position, BRUME_FIELD_POSITION),                           \
        BRUME_SIGNED_TARGET(type, transform.rotation, BRUME_FIELD_ROTATION),                       \
        BRUME_SIGNED_TARGET(type, transform.scale, BRUME_FIELD_SCALE)

typedef struct brume_track {
    const brume_track_target *target;
    brume_curve curve;
    bool loop;
    size_t key_count;
    double *times, *values;
} brume_track;

typedef BRUME_ARRAY(brume_track) brume_tracks;

/* Adds, replaces or removes the track of one field. `targets` is static and ends with a zeroed
 * row; null means that no field can be driven. */
bool brume_tracks_set(brume_tracks *tracks, const brume_track_target *targets,
                      const brume_track_desc *desc, brume_error *error);
void brume_tracks_free(brume_tracks *tracks);

/* Overwrites the driven fields of the descriptor. */
void brume_tracks_apply(const brume_tracks *tracks, double seconds, void *desc);
/* Whether any of these brume_field bits is driven. */
bool brume_tracks_drive(const brume_tracks *tracks, uint32_t fields);
/* The time of the last key, or 0. */
double brume_tracks_end_seconds(const brume_tracks *tracks);

typedef BRUME_ARRAY(double) brume_moments;

/* Moments that together show the whole of the motion: at least one. The caller frees the items. */
brume_moments brume_tracks_moments(const brume_tracks *tracks);

/* The weights of the cubic Hermite spline at t in [0, 1], over a span of that length. */
typedef struct brume_hermite {
    double from, from_slope, to, to_slope;
} brume_hermite;

brume_hermite brume_hermite_weights(double t, double span);
