/* Views: where frames are drawn and read. A view owns its history, its exposure and its place in
 * the random sequence. A context may have any number of them. */
#ifndef BRUME_VIEW_H
#define BRUME_VIEW_H

#include "context.h"

typedef struct brume_view_desc {
    size_t struct_size;
    const char *label;
    uint32_t width, height; /* set the view's option "size", unless both are 0 */
} brume_view_desc;

/* `desc` may be null. Opens the Vulkan device if it is not open yet. */
BRUME_API brume_result brume_view_create(brume_context *context, const brume_view_desc *desc,
                                         brume_view *view);
/* For a cut between shots: the next frame is drawn as a new view would draw it. */
BRUME_API brume_result brume_view_cut(brume_context *context, brume_view view);

/* What a frame can give back: the members of brume_picture. */
typedef enum brume_output {
    BRUME_OUTPUT_DISPLAY = 1 << 0,
    BRUME_OUTPUT_LINEAR = 1 << 1,
    BRUME_OUTPUT_DEPTH = 1 << 2,
    BRUME_OUTPUT_NORMAL = 1 << 3,
    BRUME_OUTPUT_ALBEDO = 1 << 4,
    BRUME_OUTPUT_MOTION = 1 << 5,
    BRUME_OUTPUT_ID = 1 << 6,
    BRUME_OUTPUT_TRANSMITTANCE = 1 << 7,
    BRUME_OUTPUT_REACTIVE = 1 << 8,
    /* These two take a frame's `samples` to be at least 1. Each layer draws them all again. */
    BRUME_OUTPUT_EMISSION = 1 << 9,
    BRUME_OUTPUT_LIGHT_GROUPS = 1 << 10,
} brume_output;

enum {
    BRUME_MAX_UNREAD_PICTURES = 3
};

typedef struct brume_frame_desc {
    size_t struct_size;
    brume_camera camera; /* the scene's */
    /* 0: one real-time frame, which builds on the view's history. N: the average of N frames of
     * this moment, with no earlier colour in it. */
    uint32_t samples;
    uint32_t outputs; /* brume_output bits; BRUME_OUTPUT_DISPLAY */
    bool discard;     /* there is no picture to read: for warming up and for timing */
    /* Calls brume_context_wait first, so that nothing is left out, and waits for the levels of
     * detail that the frame wants, so that it is repeatable. */
    bool wait;
    /* Never waits for a volume's frame to be read: the nearest one in memory stands in for it.
     * A fluid takes at most two steps, and so may fall behind. */
    bool live;
    /* Draws only the next of its `samples`, and gives their average so far. The average starts
     * again when the scene, the camera or an option has changed. Once it is complete, nothing is
     * drawn, unless levels of detail or distance fields have arrived since it started. */
    bool refines;
    bool keeps_image; /* the display also goes to an image on the device: see <brume/vulkan.h> */
} brume_frame_desc;

/* Queues a frame of the scene as it is now and returns, usually before the frame is done. Render
 * the next one before reading this one, and the two overlap. `desc` may be null. */
BRUME_API brume_result brume_view_render(brume_context *context, brume_view view,
                                         const brume_frame_desc *desc);

/* Pixels are tightly packed, top row first. What was not asked for is null. */
typedef struct brume_picture {
    size_t struct_size;
    uint32_t width, height;
    const uint8_t *display; /* 4 a pixel: sRGB, exposed and tone mapped, and alpha */
    const float *linear;    /* 4: nits, and the share that hides the sky */
    const float *depth;     /* 1: planar, in metres; 0 where there is no surface */
    const float *normal;    /* 3: world space */
    const float *albedo;    /* 3 */
    const float *motion;    /* 2: pixels from here to where it was; +y is down */
    const uint32_t *id;     /* 1: for brume_instance_find; 0 for none, or BRUME_WATER_PIXEL_ID */
    const float *transmittance; /* 1: of the volumes before the surface or the sky */
    const float *emission;      /* 3: the nits that come straight from emitters */
    /* For each group, 3 a pixel: the nits that are due to it. They add up to `linear`. */
    const float *const *light_groups;
    const char *const *light_group_names;
    uint32_t light_group_count;
    /* As the option "transparent" was. If so, `linear` is premultiplied and `display` has straight
     * alpha. If not, both show the sky, and the alpha of `display` is 255. */
    bool is_transparent;
    /* 1: from 0 to 1, the least weight that a temporal filter should give this frame, because
     * volumes have moved here. */
    const float *reactive;
    uint32_t sample_count; /* that it is the average of; 0 for a real-time frame */
} brume_picture;

/* Waits for the oldest unread picture. The view owns the pixels, which live until its next read. */
BRUME_API brume_result brume_view_read(brume_context *context, brume_view view,
                                       brume_picture *picture);

/* Times are GPU medians over the view's latest frames, at most 1,024. Those of passes are
 * from every seventh, unless the option overlap_passes is off. The context owns the arrays,
 * which live until its next such call. */
typedef struct brume_stats {
    size_t struct_size;
    uint32_t frame_count;
    uint32_t pass_count;
    double frame_ms, slowest_frame_ms;
    const char *const *pass_names;
    const double *pass_ms;
    uint64_t triangles;  /* that survived culling, in the latest frame */
    uint64_t shown_rays; /* traced by the pass "rays.trace" in the latest frame */
    uint64_t gpu_bytes;  /* on the device, without the buffers that transfers go through */
    uint64_t transcodes; /* run by the context so far */
    uint64_t gi_paths;   /* full paths that the latest frame traced from its budget */
    double gi_miss_rate; /* the share of its lookups that the radiance cache could not answer */
    /* These five are of the context's latest frame. */
    uint64_t instances; /* placed meshes; an aggregate is one */
    uint64_t batches;   /* runs of triangles with one state of material, over all of those */
    uint64_t selected_triangles; /* what the triangle budget counts; 0 without levels of detail */
    uint64_t aggregates;         /* distinct ones that are ready */
    uint64_t level_bytes;        /* what the memory budget counts */
    double selection_ms;         /* the CPU's median time for choosing levels */
    double cpu_ms; /* the median for a frame in brume_view_render(), less waits for the device */
    uint64_t peak_gpu_bytes; /* since the context was created */
} brume_stats;

/* Waits for the frames in flight. */
BRUME_API brume_result brume_view_stats(brume_context *context, brume_view view,
                                        brume_stats *stats);
BRUME_API brume_result brume_view_clear_stats(brume_context *context, brume_view view);

#endif
