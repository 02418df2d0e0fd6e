/* One frame while its passes are being declared. Each technique adds the inputs that go with its
 * GLSL include, for those that follow. */
#pragma once

#include "base/settings.h"
#include "gpu/graph.h"
#include "render/shared/convert.h"

typedef struct brume_frame {
    brume_gpu *gpu;
    brume_graph *graph;
    const brume_snapshot *snapshot;
    const brume_frame_settings *settings;
    brume_dvec3 eye; /* the origin of relative space */
    brume_gpu_frame constants;
    brume_resource exposure, counters;

    brume_inputs common;         /* shared/frame.glsl */
    brume_inputs scene;          /* scene/scene.glsl */
    brume_inputs rays;           /* rays/rays.glsl */
    brume_inputs lights;         /* light/lights.glsl */
    brume_inputs sky;            /* sky/sky.glsl */
    brume_inputs surface;        /* surface/surface.glsl */
    brume_inputs volume_shadows; /* volume/shadows.glsl */
    bool has_holes;              /* some surface is masked or see-through */
} brume_frame;

/* In a brume_pass_desc: a thread for each pixel of the picture. */
#define BRUME_EVERY_PIXEL(frame) .pixels = {(frame)->settings->width, (frame)->settings->height, 0}

static inline brume_resource brume_frame_image(const brume_frame *frame,
                                               brume_pixel_format format) {
    return brume_graph_image(frame->graph, format, frame->settings->width, frame->settings->height);
}

/* For pre-exposed radiance, and the share of the pixel that hides the sky. */
static inline brume_resource brume_frame_color(const brume_frame *frame) {
    return brume_frame_image(frame, frame->constants.pre_exposed ? BRUME_FORMAT_RGBA16_FLOAT
                                                                 : BRUME_FORMAT_RGBA32_FLOAT);
}

static inline brume_vec3 brume_frame_relative(const brume_frame *frame, brume_dvec3 point) {
    return brume_vec3_from(brume_dvec3_subtract(point, frame->eye));
}
