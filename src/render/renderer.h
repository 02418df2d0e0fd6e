/* The renderer: draws snapshots of one world into views. Use it from one thread at a time. */
#pragma once

#include "base/log.h"
#include "base/settings.h"
#include "gpu/host.h"
#include "world/fluid/orders.h"
#include "world/snapshot.h"

typedef struct brume_renderer brume_renderer;
typedef struct brume_render_view brume_render_view;

typedef struct brume_renderer_desc {
    const char *device;            /* an index or part of a name; null picks the best */
    const char *cache_folder;      /* for compiled pipelines; may be null */
    const brume_log *log;          /* outlives the renderer */
    const brume_host_device *host; /* in place of `device`; may be null */
} brume_renderer_desc;

brume_renderer *brume_renderer_create(const brume_renderer_desc *desc, brume_error *error);
/* Its views must have been destroyed. */
void brume_renderer_destroy(brume_renderer *renderer);
const char *brume_renderer_device_name(const brume_renderer *renderer);
bool brume_renderer_is_on_cpu(const brume_renderer *renderer);
bool brume_renderer_has_ray_queries(const brume_renderer *renderer);
bool brume_renderer_has_ray_pipelines(const brume_renderer *renderer);
/* How long the CPU has waited for the device, in all. */
double brume_renderer_waited_seconds(const brume_renderer *renderer);

typedef struct brume_flow_request {
    const brume_snapshot *snapshot; /* may be null if there are no orders */
    const brume_flow_orders *orders;
    bool is_live, serialize;
} brume_flow_request;

/* Queues the steps and returns. A snapshot's fluids must have had their orders before it is drawn.
 */
bool brume_renderer_run_flows(brume_renderer *renderer, const brume_flow_request *request,
                              brume_error *error);

typedef void brume_summary_function(void *user, uint64_t serial, brume_channel channel,
                                    const brume_brick_summary *summaries);
/* Waits for the steps, and reports each channel that they wrote. */
bool brume_renderer_report_flows(brume_renderer *renderer, brume_summary_function *report,
                                 void *user, brume_error *error);

/* Of a simulation that has had work: the floats of format/dense_frame.h, with velocities in voxels
 * a step, times `speed_scale`. They live until the next such call. */
const float *brume_renderer_read_flow(brume_renderer *renderer, uint64_t serial, float speed_scale,
                                      brume_error *error);

/* A view owns its history, its exposure and its place in the random sequence. */
brume_render_view *brume_render_view_create(brume_renderer *renderer);
void brume_render_view_destroy(brume_render_view *view);
/* Forgets all three, as a new view would. */
void brume_render_view_cut(brume_render_view *view);

/* What a frame can give back. Pixels are tightly packed, top row first. */
typedef enum brume_render_output {
    BRUME_RENDER_DISPLAY,       /* 4 bytes: sRGB, exposed and tone mapped, and straight alpha */
    BRUME_RENDER_LINEAR,        /* 4 floats: nits, and the share that hides the sky */
    BRUME_RENDER_DEPTH,         /* 1 float: planar, in metres; 0 where there is no surface */
    BRUME_RENDER_NORMAL,        /* 3 floats: world space */
    BRUME_RENDER_ALBEDO,        /* 3 floats */
    BRUME_RENDER_MOTION,        /* 2 floats: pixels from here to where it was; +y is down */
    BRUME_RENDER_ID,            /* 1 uint32: the placement's id; 0 where there is no surface */
    BRUME_RENDER_TRANSMITTANCE, /* 1 float: of the volumes before the surface or the sky */
    BRUME_RENDER_REACTIVE,      /* 1 float: the least weight of this frame against history */
    /* The rest are the light layers, of 3 floats. Each takes frames of its own. */
    BRUME_RENDER_EMISSION,     /* nits that come straight from emitters */
    BRUME_RENDER_LIGHT_GROUPS, /* nits that are due to the first light group; the others follow */
    BRUME_RENDER_OUTPUT_COUNT = BRUME_RENDER_LIGHT_GROUPS + BRUME_MAX_LIGHT_GROUPS,
} brume_render_output;

enum {
    BRUME_RENDER_MAX_SIZE = 16384,
    BRUME_RENDER_MAX_PIXELS = 1 << 26,
    BRUME_RENDER_MAX_UNREAD = 3
};

typedef struct brume_render_request {
    const brume_snapshot *snapshot;
    const brume_camera_data *camera;
    const brume_frame_settings *settings;
    /* 0: one real-time frame, which builds on the view's history. N: the average of N frames of
     * this moment, with no earlier colour in it. Motion is always since the view's last request. */
    uint32_t samples;
    /* Bit n asks for output n, and that of the first light group for all of them. Light layers need
     * `samples`. With no bit, there is nothing to read. */
    uint32_t outputs;
    bool refines, keeps_image; /* as in brume_frame_desc */
} brume_render_request;

/* Queues the work and returns, usually before it is done. Fails if the view already has
 * BRUME_RENDER_MAX_UNREAD pictures that have not been read. */
bool brume_render_view_draw(brume_render_view *view, const brume_render_request *request,
                            brume_error *error);

typedef struct brume_render_picture {
    uint32_t width, height;
    const void *outputs[BRUME_RENDER_OUTPUT_COUNT]; /* null unless asked for */
    /* The light groups among them, without gaps. */
    const float *light_groups[BRUME_MAX_LIGHT_GROUPS];
    const char *light_group_names[BRUME_MAX_LIGHT_GROUPS];
    uint32_t light_group_count;
    bool is_transparent;
    uint32_t sample_count;
} brume_render_picture;

/* Waits for the oldest unread picture. Its pixels live until the view's next read. */
bool brume_render_view_read(brume_render_view *view, brume_render_picture *picture,
                            brume_error *error);

/* Of the latest request that kept one. False if there has been none. */
bool brume_render_view_image(const brume_render_view *view, brume_host_image *image);

enum {
    BRUME_RENDER_MAX_PASSES = 96
};

/* Times are GPU medians over the view's latest frames, at most 1,024. */
typedef struct brume_render_stats {
    uint32_t frame_count;
    double frame_ms, slowest_frame_ms;
    uint32_t pass_count;
    const char *pass_names[BRUME_RENDER_MAX_PASSES]; /* static; "technique.step" */
    double pass_ms[BRUME_RENDER_MAX_PASSES];
    uint64_t triangles;  /* that survived culling, in the latest frame */
    uint64_t shown_rays; /* traced by the pass "rays.trace" in the latest frame */
    uint64_t gpu_bytes, peak_gpu_bytes;
    uint64_t gi_paths;
    double gi_miss_rate;
} brume_render_stats;

/* Waits for the frames in flight. */
bool brume_render_view_stats(brume_render_view *view, brume_render_stats *stats,
                             brume_error *error);
void brume_render_view_clear_stats(brume_render_view *view);
