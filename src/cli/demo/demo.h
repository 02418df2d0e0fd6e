/* The showcase scene, generated through the public API. */
#pragma once

#include "cli/demo/shots.h"

/* Adds the scene to the context, with its animation and the camera's path. */
brume_result demo_build(brume_context *context);

typedef struct demo_request {
    const demo_shot *shot; /* may be null */
    bool is_off;           /* the shot's technique */
    bool is_still;         /* it then has a moment of its own, and no motion blur */
    size_t cpu_core_count; /* that draw it, for want of a GPU; or 0 */
} demo_request;

brume_result demo_build_for(brume_context *context, const demo_request *request);
