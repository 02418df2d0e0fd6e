/* The attributes around vertices. A wedge is the corners at a vertex that share their attributes,
 * so a vertex on a seam has several. Collapsing an edge merges, for each face on it, the wedges at
 * its two ends; all others only move.
 *
 * UVs are linear fields over space, averaged by area. What merging two fields costs is a quadric of
 * the position: Hoppe's ("New Quadric Metric for Simplifying Meshes with Appearance Attributes"),
 * with the attributes eliminated. */
#pragma once

#include "transcode/aggregate/simplify/quadric.h"
#include "transcode/aggregate/surface.h"

typedef struct brume_wedge brume_wedge;

/* They start as the source's vertices, and have their numbers. */
typedef struct brume_wedges {
    const brume_surface *source;
    brume_wedge *items;
    uint32_t *parents;
    brume_vec4 *fields; /* field_count a wedge: the slope, and the value at the origin */
    uint32_t field_count, uv_set_count;
} brume_wedges;

brume_wedges brume_wedges_create(const brume_surface *source);
void brume_wedges_free(brume_wedges *wedges);

/* The wedge that a corner of the source is in by now. */
uint32_t brume_wedge_of_corner(const brume_wedges *wedges, uint32_t corner);

/* A difference in shading counts like a distance of `shading_length` times it. */
void brume_wedges_add_merge_cost(const brume_wedges *wedges, uint32_t a, uint32_t b,
                                 float shading_length, brume_quadric *cost);
/* `share` is how far the new vertex lies from `kept` towards `gone`. */
void brume_wedges_merge(brume_wedges *wedges, uint32_t kept, uint32_t gone, float share);

/* The squared difference in looks across a seam, from 0 to about 1. */
float brume_wedges_contrast(const brume_wedges *wedges, uint32_t a, uint32_t b);

/* A wedge's attributes at a position. The point is not set. */
brume_surface_vertex brume_wedge_vertex(const brume_wedges *wedges, uint32_t index,
                                        brume_vec3 position);
