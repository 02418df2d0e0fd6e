/* For C and GLSL. */
#ifndef BRUME_PATH_LAYOUT_H
#define BRUME_PATH_LAYOUT_H

#include "base/shared_types.h"

/* A path ends after this many tinted or, for the camera, see-through surfaces. */
#define BRUME_MOST_PASSED_LAYERS 32u

BRUME_STRUCT(brume_path_settings) {
    brume_uint most_scatterings;
    brume_uint rays_find_light; /* a sky, emitters or fire light the scene */
    float most_added_roughness;
};

BRUME_STRUCT(brume_path_state) {
    brume_vec3 origin, direction; /* of its next segment */
    brume_vec3 weight;            /* 0 once it has ended */
    brume_vec3 scattered_at;
    float density; /* with which `direction` was sampled */
    float spread;  /* of its widest lobe so far, in radians */
    brume_uint scatterings;
};

#define BRUME_PATH_IS_SHARP 1u /* its first hit's tint is wanted */
/* It was traced before: only its first hit is lit again, and it keeps its `tail`. */
#define BRUME_PATH_IS_RELIT 2u
#define BRUME_PATH_HIT_STILL 4u /* a result: its first hit is on something that never moves */
#define BRUME_PATH_IS_SPECULAR 8u
#define BRUME_PATH_IS_PROBE 16u
#define BRUME_PATH_MATERIAL_SHIFT 24u /* a result: the low bits of its first hit's material */

#define BRUME_PATH_RESULTS (BRUME_PATH_HIT_STILL | 0xffu << BRUME_PATH_MATERIAL_SHIFT)

/* A path to trace, from a first scattering whose own weight is left out. Colours are RGBE. */
BRUME_STRUCT(brume_path) {
    brume_vec3 origin;
    float density;
    brume_vec3 direction;
    float spread;
    brume_uint pixel; /* x below y; it seeds the path */
    brume_uint flags;
    float weight; /* its owner's */
    /* The results. */
    float distance_m; /* to the first hit; FAR_AWAY if there is none */
    brume_uint found; /* what that emits, or the sky */
    brume_uint lit;   /* what it reflects of the lights sampled there */
    brume_uint tail;  /* all the rest */
    brume_uint tint;
};
BRUME_BUFFER(brume_path, brume_path, 16);

/* A path of the reference may meet the water's surface this often, besides its scatterings. */
#define BRUME_MOST_WATER_CROSSINGS 8u

BRUME_STRUCT(brume_path_water) {
    brume_uint is_submerged, crossings;
    float shoreline, unused;
};

/* A pixel of the reference, between two dispatches. */
BRUME_STRUCT(brume_reference_path) {
    brume_path_state path;
    brume_vec3 nits;
    float alpha, first_depth_m;
    brume_path_water wading;
};
BRUME_BUFFER(brume_reference_path, brume_reference_path, 16);

#endif
