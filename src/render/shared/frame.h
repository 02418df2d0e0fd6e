/* One frame while its passes are being declared. Each technique adds the inputs that go with its
 * GLSL include, for those that follow. */
#pragma once

#include "base/settings.h"
#include "gpu/graph.h"
#include "render/shared/convert.h"

enum {
    BRUME_MAX_ROUNDS = 5
};

typedef struct brume_frame {
    brume_gpu *gpu;
    brume_graph *graph;
    const brume_snapshot *snapshot;
    const brume_frame_settings *settings;
    const brume_camera_data *camera;
    brume_dvec3 eye; /* the origin of relative space */
    brume_gpu_frame constants;
    float shutter_frames; /* the share of the motion since the last frame that is blurred */
    brume_resource exposure, counters;

    brume_inputs common;           /* shared/frame.glsl */
    brume_inputs scene;            /* scene/scene.glsl */
    brume_inputs rays;             /* rays/rays.glsl */
    brume_inputs lights;           /* light/lights.glsl */
    brume_inputs clusters;         /* light/clusters.glsl */
    brume_inputs opaque_shadows;   /* shadow/shadows.glsl */
    brume_inputs volume_shadows;   /* volume/shadows.glsl */
    brume_inputs sky;              /* sky/sky.glsl and sky/air.glsl */
    brume_inputs surface;          /* surface/surface.glsl */
    brume_inputs fog;              /* fog/fog.glsl */
    brume_inputs layers;           /* transparency/transmittance.glsl */
    brume_inputs media;            /* volume/media.glsl */
    brume_inputs sources;          /* path/sources.glsl */
    brume_inputs probes;           /* probes/probes.glsl */
    brume_inputs global_field;     /* occlusion/global.glsl */
    brume_inputs occlusion;        /* occlusion/occluded.glsl */
    brume_inputs water;            /* water/water.glsl and water/waves.glsl */
    bool has_holes;                /* some surface is masked or see-through */
    bool has_layers;               /* some surface is see-through */
    bool has_mattes, has_catchers; /* a matte is a holdout or a shadow catcher */

    /* The brume_raster_round of each rasterisation, to be read back. */
    brume_resource rounds[BRUME_MAX_ROUNDS];
    uint32_t round_count;
    uint32_t main_round_count; /* the first ones drew the camera's opaque surfaces */
} brume_frame;

/* In a brume_pass_desc's `shared`: all that light/arriving.glsl needs. */
#define BRUME_LIGHTING_INPUTS(frame)                                                               \
    &(frame)->common, &(frame)->scene, &(frame)->lights, &(frame)->clusters,                       \
        &(frame)->opaque_shadows, &(frame)->volume_shadows, &(frame)->fog

/* The same for probes/ambient.glsl. */
#define BRUME_AMBIENT_INPUTS(frame) &(frame)->sky, &(frame)->probes, &(frame)->global_field

/* In a brume_pass_desc: a thread for each pixel of the picture. */
#define BRUME_EVERY_PIXEL(frame) .pixels = {(frame)->settings->width, (frame)->settings->height, 0}

/* The same for each 2x2 of them. */
#define BRUME_EVERY_QUAD(frame)                                                                    \
    .pixels = {((frame)->settings->width + 1) / 2, ((frame)->settings->height + 1) / 2, 0}

static inline brume_resource brume_frame_image(const brume_frame *frame,
                                               brume_pixel_format format) {
    return brume_graph_image(frame->graph, format, frame->settings->width, frame->settings->height);
}

static inline brume_resource brume_frame_buffer(const brume_frame *frame, size_t bytes_a_pixel) {
    return brume_graph_buffer(frame->graph,
                              bytes_a_pixel * frame->settings->width * frame->settings->height);
}

/* How often to halve the rate of what need not be found for every pixel: 0, 1 or 2. */
static inline uint32_t brume_frame_rate_shift(const brume_frame *frame) {
    const uint32_t rows = frame->settings->height, full_rate_rows = frame->settings->full_rate_rows;
    return frame->constants.pre_exposed ? (rows > full_rate_rows) + (rows > 2 * full_rate_rows) : 0;
}

/* For pre-exposed radiance, and the share of the pixel that hides the sky. */
static inline brume_pixel_format brume_frame_color_format(const brume_frame *frame) {
    return frame->constants.pre_exposed ? BRUME_FORMAT_RGBA16_FLOAT : BRUME_FORMAT_RGBA32_FLOAT;
}

static inline brume_resource brume_frame_color(const brume_frame *frame) {
    return brume_frame_image(frame, brume_frame_color_format(frame));
}

/* For an image that a shader names but will not read in this frame. */
static inline brume_resource brume_frame_unread(const brume_frame *frame, uint32_t layers) {
    return brume_graph_transient(
        frame->graph,
        &(brume_storage_desc){
            .format = BRUME_FORMAT_R32_FLOAT, .width = 1, .height = 1, .layers = layers});
}

static inline brume_resource brume_frame_or_unread(const brume_frame *frame, brume_resource image) {
    return image.id ? image : brume_frame_unread(frame, 0);
}

static inline brume_vec3 brume_frame_relative(const brume_frame *frame, brume_dvec3 point) {
    return brume_vec3_from(brume_dvec3_subtract(point, frame->eye));
}
