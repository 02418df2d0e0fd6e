/* The rays that one face sends out to learn whether it shows. */
#pragma once

#include "transcode/aggregate/tracer.h"

/* A line of sight from a face to the outside. */
typedef struct brume_escape {
    brume_vec3 origin, direction;
} brume_escape;

typedef struct brume_face_probe {
    const brume_tracer *tracer;
    const brume_palette_slot *slot;
    brume_triangle triangle;
    brume_vec3 normal, across, up;
    uint32_t seed, next_sample;
    brume_escape escape; /* the latest that was found */
} brume_face_probe;

/* The face must have some area. Another seed gives other rays. */
brume_face_probe brume_probe_begin(const brume_tracer *tracer, uint32_t face, uint32_t seed);

/* The next line from its front. Directions follow the cosine, as its size in a picture does. */
brume_escape brume_probe_draw_line(brume_face_probe *probe);
/* How well the face shows along a line from either side: from 0 if it is blocked, to 1. */
float brume_probe_look_out(brume_face_probe *probe, brume_escape line);

/* The share of lines of sight that are free, summed over both sides. */
float brume_probe_measure(brume_face_probe *probe, int sample_count);
/* Whether any line is free. */
bool brume_probe_search(brume_face_probe *probe, int sample_count);

/* Where a line of sight passes closest to the surface, as seen from its origin. A gap that shows
 * one face shows those around it. */
typedef struct brume_gap {
    brume_vec3 center;
    brume_vec3 slack; /* along the line: how well the place is known */
} brume_gap;

brume_gap brume_find_gap(const brume_tracer *tracer, brume_escape escape);
/* Whether one line through the gap is free. */
bool brume_probe_aim(brume_face_probe *probe, brume_gap gap);
