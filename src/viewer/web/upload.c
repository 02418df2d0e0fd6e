#include "viewer/web/upload.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool stays_inside(const char *name) {
    char *framed = brume_format("/%s/", name);
    const bool stays = !strstr(framed, "//") && !strstr(framed, "/./") && !strstr(framed, "/../");
    free(framed);
    return stays;
}

bool viewer_upload_begin(viewer_upload *upload, const char *scene_path, const char *name,
                         brume_error *error) {
    if (!stays_inside(name))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "\"%.200s\" is no name for a file", name);
    char *relative = brume_format("uploads/%s", name);
    *upload = (viewer_upload){.path = brume_path_beside(scene_path, relative)};
    free(relative);
    if (access(upload->path, F_OK) == 0)
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", upload->path, strerror(EEXIST));
    char *folder = brume_path_beside(upload->path, "");
    const bool has_draft = brume_folder_create(folder, error) &&
                           brume_draft_begin(upload->path, &upload->draft, error);
    free(folder);
    return has_draft;
}

/* An empty file takes the name first, so that of two uploads at once only one gets it. */
bool viewer_upload_finish(viewer_upload *upload, brume_error *error) {
    const int placeholder = open(upload->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (placeholder < 0)
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", upload->path, strerror(errno));
    close(placeholder);
    if (brume_draft_commit(&upload->draft, error))
        return true;
    unlink(upload->path);
    return false;
}

void viewer_upload_end(viewer_upload *upload) {
    brume_draft_discard(&upload->draft);
    free(upload->path);
}
