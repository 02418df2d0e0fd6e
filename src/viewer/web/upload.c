#include "viewer/web/upload.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool fail_with_errno(const viewer_upload *upload, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", upload->path, strerror(errno));
}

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
    *upload = (viewer_upload){.path = brume_path_beside(scene_path, relative), .descriptor = -1};
    free(relative);
    if (access(upload->path, F_OK) == 0)
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", upload->path, strerror(EEXIST));
    char *folder = brume_path_beside(upload->path, "");
    const bool has_draft = brume_folder_create(folder, error) &&
                           brume_draft_begin(upload->path, &upload->draft, error);
    free(folder);
    if (has_draft)
        upload->descriptor = open(upload->draft.temporary_path, O_WRONLY | O_CLOEXEC);
    return has_draft && (upload->descriptor >= 0 || fail_with_errno(upload, error));
}

bool viewer_upload_append(viewer_upload *upload, brume_bytes bytes, brume_error *error) {
    return brume_file_append(upload->descriptor, bytes) || fail_with_errno(upload, error);
}

/* An empty file takes the name first, so that of two uploads at once only one gets it. */
bool viewer_upload_finish(viewer_upload *upload, brume_error *error) {
    const bool is_whole = close(upload->descriptor) == 0;
    upload->descriptor =
        is_whole ? open(upload->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    return upload->descriptor >= 0 ? brume_draft_commit(&upload->draft, error)
                                   : fail_with_errno(upload, error);
}

void viewer_upload_end(viewer_upload *upload) {
    if (upload->path && upload->descriptor >= 0)
        close(upload->descriptor);
    brume_draft_discard(&upload->draft);
    free(upload->path);
}
