/* The library's contexts, as the viewer uses them. */
#pragma once

#include "viewer/viewer.h"

/* Its messages go to the board, except for errors. If it `loads`, so do its notes, and its
 * progress as the fact "progress". Null if it fails. */
brume_context *viewer_context_create(viewer_board *board, const viewer_desc *desc, bool loads);

/* Says the cause if the call has failed. */
bool viewer_check(viewer_board *board, const brume_context *context, brume_result result);

/* `name` must be in the option table. The value lives until the context's next such call. */
brume_option_state viewer_option(brume_context *context, const char *name);
double viewer_option_number(brume_context *context, const char *name);

/* Makes the document if it is null, and else updates it. */
brume_result viewer_read_scene(brume_context *context, brume_document *document, const char *path,
                               const json_t *scene, bool reloads);
