#include "import/assimp/files.h"

#include "base/file.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct file_system {
    struct aiFileIO callbacks;
    brume_import *import;
    const char *main_name;
    brume_bytes main_file;
    const char *missing_name; /* the first */
    bool found_another;
} file_system;

typedef struct open_file {
    struct aiFile callbacks;
    brume_bytes bytes;
    size_t offset;
} open_file;

static size_t read_file(struct aiFile *handle, char *items, size_t item_bytes, size_t count) {
    open_file *file = (open_file *)handle;
    if (item_bytes == 0 || file->offset == file->bytes.size)
        return 0;
    count = BRUME_MIN(count, (file->bytes.size - file->offset) / item_bytes);
    memcpy(items, (const char *)file->bytes.data + file->offset, count * item_bytes);
    file->offset += count * item_bytes;
    return count;
}

static size_t tell_offset(struct aiFile *handle) {
    return ((open_file *)handle)->offset;
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->bytes.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    offset += origin == aiOrigin_CUR ? file->offset : origin == aiOrigin_END ? file->bytes.size : 0;
    if (offset > file->bytes.size)
        return aiReturn_FAILURE;
    file->offset = offset;
    return aiReturn_SUCCESS;
}

brume_bytes brume_assimp_without_mark(brume_bytes bytes) {
    if (bytes.size < 3 || memcmp(bytes.data, "\xef\xbb\xbf", 3) != 0)
        return bytes;
    return (brume_bytes){(const char *)bytes.data + 3, bytes.size - 3};
}

static struct aiFile *open_named(struct aiFileIO *callbacks, const char *name, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)callbacks;
    brume_bytes bytes = files->main_file;
    if (strcmp(name, files->main_name) != 0) {
        const char *path = brume_import_path(files->import, name);
        brume_error cause;
        const bool found = brume_import_read(files->import, path, &bytes, &cause);
        files->found_another |= found;
        if (!found && !files->missing_name)
            files->missing_name = path;
        if (!found)
            return NULL;
        bytes = brume_assimp_without_mark(bytes);
    }
    open_file *file = brume_import_allocate(files->import, 1, sizeof *file);
    file->callbacks = (struct aiFile){.ReadProc = read_file,
                                      .TellProc = tell_offset,
                                      .FileSizeProc = tell_size,
                                      .SeekProc = seek};
    file->bytes = bytes;
    return &file->callbacks;
}

/* The import frees them all. */
static void close_file(struct aiFileIO *callbacks, struct aiFile *file) {
    (void)callbacks, (void)file;
}

const struct aiScene *brume_assimp_parse(brume_import *import, brume_bytes main_file,
                                         brume_error *error) {
    file_system files = {.callbacks = {.OpenProc = open_named, .CloseProc = close_file},
                         .import = import,
                         .main_name = brume_path_name(import->job->paths[0]),
                         .main_file = main_file};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *scene = aiImportFileExWithProperties(
        files.main_name, aiProcess_Triangulate, &files.callbacks, properties);
    aiReleasePropertyStore(properties);
    if (!scene)
        brume_error_set(error, BRUME_ERROR_CORRUPT, "not a readable model: %.400s",
                        aiGetErrorString());
    else if (files.missing_name && !files.found_another)
        brume_log_print(import->job->log, BRUME_LOG_WARNING,
                        "the materials of \"%s\" are left out: the file is missing",
                        files.missing_name);
    return scene;
}
