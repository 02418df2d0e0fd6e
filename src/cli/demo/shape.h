/* Modelling with simple solids. A shape starts zeroed, and ends as a mesh. */
#pragma once

#include "base/memory.h"
#include "cli/demo/scene.h"

typedef struct demo_part {
    BRUME_ARRAY(vec3s) positions, normals;
    BRUME_ARRAY(vec2s) uvs;
    BRUME_ARRAY(vec4s) colors;
    BRUME_ARRAY(uint32_t) indices;
} demo_part;

typedef struct demo_shape {
    demo_part parts[DEMO_FINISH_COUNT];
    demo_finish finish;
    vec3s color;
    bool is_upright; /* sheets then have level courses, as a hull's planks are */
} demo_shape;

/* From sRGB, written 0xRRGGBB. */
vec3s demo_color(uint32_t srgb);
/* For the solids that follow. */
void demo_paint(demo_shape *shape, demo_finish finish, uint32_t srgb);

/* Flat and convex, with its corners counter-clockwise. */
void demo_polygon(demo_shape *shape, const vec3s *corners, size_t count);
#define DEMO_POLYGON(shape, ...)                                                                   \
    demo_polygon((shape), (const vec3s[]){__VA_ARGS__}, BRUME_COUNT(((const vec3s[]){__VA_ARGS__})))

void demo_box(demo_shape *shape, vec3s min, vec3s max);
/* A box from one point to another, whose width is level. */
void demo_beam(demo_shape *shape, vec3s from, vec3s to, float width, float height);
/* A square girder of four chords, braced in a zigzag. It must not run along z. */
void demo_lattice(demo_shape *shape, vec3s from, vec3s to, float from_half, float to_half,
                  int bay_count);
/* Round, with closed ends. */
void demo_tube(demo_shape *shape, vec3s from, vec3s to, float from_radius, float to_radius);
/* It hangs lower by `sag` in its middle. */
void demo_rope(demo_shape *shape, vec3s from, vec3s to, float sag, float radius);
vec3s demo_rope_point(vec3s from, vec3s to, float sag, float share);
void demo_ball(demo_shape *shape, vec3s center, float radius);
/* An uneven one, for boulders and the crowns of trees. */
void demo_lump(demo_shape *shape, vec3s center, vec3s radii);

/* Turns points (radius, height) about the vertical through `foot`. */
void demo_lathe(demo_shape *shape, vec3s foot, const vec2s *profile, size_t count);
#define DEMO_LATHE(shape, foot, ...)                                                               \
    demo_lathe((shape), (foot), (const vec2s *)(const float[][2]){__VA_ARGS__},                    \
               BRUME_COUNT(((const float[][2]){__VA_ARGS__})))

/* A smooth sheet through points, in rows of `columns` + 1. `colors` may be null. */
void demo_grid(demo_shape *shape, const vec3s *points, const vec3s *colors, int columns, int rows);
/* The same through `point_at`, for u and v from 0 to 1. */
typedef vec3s demo_sheet_function(const void *user, float u, float v);
void demo_sheet(demo_shape *shape, demo_sheet_function *point_at, const void *user, int columns,
                int rows);

/* Turns all that it has so far about +Y. */
void demo_shape_turn(demo_shape *shape, double degrees);

/* Leaves the shape empty. */
brume_mesh demo_shape_finish(demo_scene *scene, demo_shape *shape, const char *label);
