/* A file on its way from the page to the folder "uploads" beside the scene file. */
#pragma once

#include "base/file.h"

/* A zeroed one has not begun. */
typedef struct viewer_upload {
    char *path;
    brume_draft draft; /* takes the bytes */
} viewer_upload;

/* `name` may have folders. One that could leave "uploads" fails with BRUME_ERROR_ARGUMENT. */
bool viewer_upload_begin(viewer_upload *upload, const char *scene_path, const char *name,
                         brume_error *error);
/* The file appears, unless one has that name already. */
bool viewer_upload_finish(viewer_upload *upload, brume_error *error);
/* For any upload, whatever has become of it. */
void viewer_upload_end(viewer_upload *upload);
