/* A view as the API holds it. */
#pragma once

#include "api/context.h"
#include "base/median.h"

typedef struct brume_view_object {
    char *label;
    brume_option_values options; /* only those that were given count */
    brume_render_view *frames;
    brume_render_picture picture; /* the latest read, whose lists the caller points into */
    brume_recent cpu_ms, selection_ms;
} brume_view_object;

bool brume_view_find(brume_context *context, brume_view view, brume_view_object **found);
void brume_view_free(brume_view_object *view);
