/* The inside of a context, and what every public call does on its way in and out. */
#pragma once

#include "api/write_queue.h"
#include "render/renderer.h"
#include "world/handles.h"
#include "world/world.h"

#include <brume/brume.h>

struct brume_context {
    const char *version; /* first, where libbrume-net of any release can check it */
    brume_log log;
    brume_option_values options;
    brume_world *world;
    brume_renderer *renderer; /* null until it is needed */
    bool has_host_device;
    brume_handles handles; /* of views, movies and documents; the world has its own */
    brume_write_queue *writes;

    brume_error error;   /* of the call in progress */
    brume_error failure; /* of the latest call that failed */

    /* What answers point to. */
    brume_option_text option_text;
    brume_render_stats stats;
    char *description;
};

/* Ends a call. Unless it `succeeded`, the context's `error` has the cause. */
brume_result brume_call_result(brume_context *context, bool succeeded);

/* The body of a call: `steps` is an expression that is true on success, and it is evaluated only
 * if there is a context. */
#define BRUME_CALL(context, steps)                                                                 \
    ((context) ? brume_call_result((context), (steps)) : BRUME_ERROR_ARGUMENT)

/* Releases `json`, and points `*text` to the context's copy of it. Gives true. */
bool brume_context_answer_json(brume_context *context, json_t *json, const char **text);

bool brume_context_open_renderer(brume_context *context);
/* For a context that has none. `host` may be null. */
bool brume_context_start_renderer(brume_context *context, const brume_host_device *host);
