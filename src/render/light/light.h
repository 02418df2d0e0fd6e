/* Suns and lamps: which of them matter to a frame, where, and their light on opaque surfaces. */
#pragma once

#include "render/light/light_layout.h"
#include "render/shared/frame.h"

/* What the host knows of a listed light. */
typedef struct brume_listed_light {
    const brume_snapshot_light *source;
    double range_m;    /* may be infinite */
    double screen_px;  /* the radius on screen of what it lights brightly */
    double importance; /* for choosing which to trace */
    bool casts_shadows;
} brume_listed_light;

typedef struct brume_frame_lights {
    brume_gpu_light *items;
    brume_listed_light *listed;
    BRUME_ARRAY(uint32_t) chosen;
    brume_light_counts counts;
    bool any_traced;
    bool shares_rays; /* a pixel traces to only one of them, so they all need maps */
    brume_cluster_grid grid;
} brume_frame_lights;

/* `sensitivity_per_nit` is the share of white that a nit shows as. It ends the ranges that are not
 * given; with 0 they never end. */
bool brume_list_lights(const brume_frame *frame, double sensitivity_per_nit, bool with_shadows,
                       brume_frame_lights *lights, brume_error *error);
void brume_frame_lights_free(brume_frame_lights *lights);

/* Uploads the list, once its shadow maps are in it, and sorts the lamps into clusters. Sets the
 * frame's `lights` and `clusters`, which point into `lights`. */
void brume_cluster_lights(brume_frame *frame, brume_frame_lights *lights);
/* Uploads it again after a change that leaves its clusters as they are. */
void brume_upload_lights(brume_frame *frame, const brume_frame_lights *lights);

/* Returns `color` with the alpha of its shadow catchers. */
brume_resource brume_catch_shadows(const brume_frame *frame, const brume_frame_lights *lights,
                                   brume_resource color);

/* Returns `color` plus the light that opaque surfaces reflect straight from the lights. */
brume_resource brume_add_direct_light(const brume_frame *frame, const brume_frame_lights *lights,
                                      brume_resource color);
