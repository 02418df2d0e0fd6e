/* What every pass may know about its frame. For C and GLSL.
 *
 * "Relative" space has the world's axes and metres, with the camera at its origin. */
#ifndef BRUME_FRAME_LAYOUT_H
#define BRUME_FRAME_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_NOISE_SIDE 64u

/* A world position as the sum of two floats, which keeps a double's worth of a difference. */
BRUME_STRUCT(brume_gpu_position) {
    brume_vec3 high, low;
};

/* The bits of a pass's VARIANT, which leave out code that a frame does not need. */
#define BRUME_WITH_HOLES 1u        /* some surface is masked or see-through */
#define BRUME_WITH_RAYS 2u         /* some light's shadows are traced */
#define BRUME_WITH_MANY_VOLUMES 4u /* or one that is coloured or advected */
#define BRUME_WITH_DEPTH_ONLY 8u   /* the rasteriser's target holds no names */
#define BRUME_WITH_BINS_ONLY 16u   /* the rasteriser draws nothing */
#define BRUME_WITH_GLOW 32u
#define BRUME_WITH_ADVECTION 64u
#define BRUME_WITH_DIAGNOSIS 128u    /* the march leaves a figure for a debug view */
#define BRUME_WITH_SHAPED_LAMPS 256u /* rectangles, tubes or projectors */
#define BRUME_WITH_VOLUME_SHADOWS 512u
#define BRUME_WITH_EMITTERS 1024u
#define BRUME_WITH_SKY_TABLE 2048u /* paths sample the sky's picture */
#define BRUME_WITH_PROBES 4096u
#define BRUME_WITH_MEDIA 8192u /* fog or volumes */
#define BRUME_WITH_WATER 16384u
#define BRUME_WITH_OCCLUSION 32768u /* of the sky, by distance fields */
#define BRUME_WITH_UNPACKED 65536u  /* volumes are read from an image, not from their bricks */
#define BRUME_WITH_ONE_RAY 131072u  /* for the shadows of all of a pixel's traced lights */
#define BRUME_WITH_QUADS 262144u    /* 2x2 pixels share the work where they can */
#define BRUME_WITH_CLUSTERS 524288u /* the scene has enough lamps to sort them */

#define BRUME_CAMERA_SEES_BACKS 1u
#define BRUME_CAMERA_SKIPS_MOVABLE 2u

BRUME_STRUCT(brume_gpu_camera) {
    brume_vec3 right, down, forward;
    brume_gpu_position position;
    brume_vec2 focal_px;
    brume_vec2 center_px; /* includes the frame's jitter */
    float near_m;
    float far_m; /* what lies beyond may be culled */
    brume_uint flags;
    brume_uint orthographic;
    brume_uvec2 size_px;
    brume_uvec2 corner_px; /* of its viewport in the rasteriser's target */
};
BRUME_BUFFER(brume_gpu_camera, brume_gpu_camera, 4);

BRUME_STRUCT(brume_gpu_frame) {
    brume_gpu_camera camera;
    brume_gpu_camera previous_camera; /* with this frame's jitter, so that motion has none */
    brume_uint previous_revision;     /* of the snapshot that the view drew last */
    float elapsed_seconds;            /* since then */
    brume_uint seed, sample_index;
    brume_uint pre_exposed; /* colour is in half floats, times brume_gpu_exposure's next_scale */
    float faint_light;      /* the option's, in a frame that is blended over time; else 0 */
    brume_uint limits_sparks;
    brume_uint unlit_follows_exposure;
    /* A bit for each light group: of emitters as the camera sees them, and as they light the scene.
     */
    brume_uint muted_emitters, muted_lights;
    brume_uint hides_sky; /* from the camera */
    brume_uint texture_taps;

    float texture_footprint_px; /* under 1 where jitter supplies the rest of the pixel's filter */
};

BRUME_STRUCT(brume_gpu_exposure) {
    float next_scale;    /* the pre-exposure of the coming frame */
    float picture_scale; /* that of the latest finished picture */
    float adapted_log2_nits;
    float display_per_nit;
    float
        sensitivity_per_nit; /* the greater of the display's and the metered; 0 if all was black */
};
BRUME_BUFFER(brume_gpu_exposure, brume_gpu_exposure, 4);

BRUME_STRUCT(brume_gpu_counters) {
    brume_uint shown_rays;
    brume_uint ray_stack_overflows;
    brume_uint volume_overflows;
    brume_uint full_paths, cache_lookups, cache_misses;
};
BRUME_BUFFER(brume_gpu_counters, brume_gpu_counters, 4);

#endif
