/* What the files at the top of src/render share among themselves. */
#pragma once

#include "render/deform/deform.h"
#include "render/fluid/fluids.h"
#include "render/fog/fog.h"
#include "render/indirect/indirect.h"
#include "render/light/traced.h"
#include "render/occlusion/occlusion.h"
#include "render/path/sources.h"
#include "render/post/post.h"
#include "render/rays/driver.h"
#include "render/rays/rays.h"
#include "render/renderer.h"
#include "render/shadow/shadow.h"
#include "render/sky/sky.h"
#include "render/timings.h"
#include "render/visibility/visibility.h"
#include "render/water/water.h"

struct brume_renderer {
    brume_gpu *gpu;
    const brume_log *log;
    brume_storage *noise;
    brume_gpu_scene scene;
    brume_deformer deformer;
    brume_top_level top_level;
    brume_driver_scene driver_scene;
    brume_sky_state sky;
    brume_volume_state volumes;
    brume_sources sources;
    brume_gpu_occluders occluders;
    brume_water_state water;
    brume_fluids fluids;
};

/* What a view carries from one frame to the next. */
typedef struct brume_view_memory {
    brume_visibility_state visibility;
    brume_shadow_cache shadows;
    brume_traced_lights traced;
    brume_fog_history fog;
    brume_indirect_memory indirect;
    brume_probe_memory probes;
    brume_occlusion_memory occlusion;
    brume_history media, reflections, picture, blur;
    double sensitivity_per_nit; /* that lamps' ranges go by; 0 until something has been metered */
    brume_storage *exposure;
} brume_view_memory;

typedef enum brume_blend {
    BRUME_BLEND_NONE,
    BRUME_BLEND_TEMPORAL,
    BRUME_BLEND_MEAN,
} brume_blend;

/* Bit n darkens light group n. */
typedef struct brume_muting {
    uint32_t emitters; /* as the camera sees them */
    uint32_t lights;   /* and the sky */
} brume_muting;

/* What one frame is for. A request takes one or several. */
typedef struct brume_frame_role {
    brume_blend blend;
    bool is_real_time;               /* it builds on the frames before it */
    uint32_t frame_count;            /* of this moment, that will be averaged */
    float weight;                    /* in the running means */
    bool is_probe;                   /* it only has to find the brightness, so it has no shadows */
    brume_render_output light_layer; /* if not 0, the only output; the view keeps nothing of it */
    brume_muting muting;
    brume_frame *large; /* that this one is upscaled to; may be null */
    bool meters;
    brume_metering metering;
    /* Where each output goes, if this frame writes it. */
    brume_resource outputs[BRUME_RENDER_OUTPUT_COUNT];
    brume_resource image; /* for the host, of the display */
} brume_frame_role;

/* Brings the device's copy of the world up to date: the start of every frame. */
bool brume_follow_world(brume_renderer *renderer, brume_frame *frame, brume_error *error);

/* Declares the passes of one frame, whose `common` is set. */
bool brume_declare_frame(brume_renderer *renderer, brume_view_memory *memory, brume_frame *frame,
                         const brume_frame_role *role, brume_error *error);
