/* The inside of a world. */
#pragma once

#include "world/camera.h"
#include "world/environment.h"
#include "world/frame_stream.h"
#include "world/occlusion/occlusion.h"
#include "world/pending.h"
#include "world/stage.h"
#include "world/water.h"

/* What the next snapshot has to redo. Lights, media and the sky are cheap, so any change redoes
 * them. */
typedef enum brume_change {
    BRUME_CHANGE_ANY = 1 << 0,
    BRUME_CHANGE_TIME = 1 << 1,
    BRUME_CHANGE_MATERIALS = 1 << 2,
    BRUME_CHANGE_STRUCTURE = 1 << 3,
    BRUME_CHANGE_LEVELS = 1 << 4,
} brume_change;

struct brume_world {
    brume_store_desc store_desc;
    brume_store *store;
    const brume_option_values *options;
    const brume_log *log;

    brume_handles handles;
    brume_ids *journal; /* may be null */
    brume_object_list objects[BRUME_KIND_COUNT];
    brume_object_list failed;
    brume_pending pending;
    uint64_t last_serial;

    double seconds;
    brume_camera camera;
    brume_camera_object *default_camera;
    brume_environment environment;
    brume_water water;
    brume_light_groups light_groups;

    uint32_t changes; /* brume_change bits */
    /* A census reads `changes` as snapshots do. Each keeps here what the other has yet to see. */
    uint32_t unstaged_changes, uncounted_changes;
    uint64_t content_revision; /* rises when automatic cameras must frame anew */
    brume_viewer viewer;       /* its camera is zeroed while there is none */
    brume_frame_stream *stream;
    brume_detail detail;
    brume_occlusion occlusion;
    brume_stage stage;
};

/* The first of `count` serials that nothing else has. */
uint64_t brume_world_take_serials(brume_world *world, uint64_t count);
