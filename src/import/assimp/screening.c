#include "import/assimp/screening.h"

#include "base/file.h"
#include "import/assimp/files.h"
#include "import/assimp/origin.h"
#include "import/assimp/ply.h"

#include <ctype.h>
#include <string.h>

enum {
    STL_HEADER_BYTES = 84,
    STL_TRIANGLE_BYTES = 50
};

static bool contains(brume_bytes bytes, const char *text) {
    return memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

static brume_bytes in_lower_case(brume_import *import, brume_bytes text) {
    uint8_t *copy = brume_import_allocate(import, text.size, 1);
    for (size_t i = 0; i < text.size; i++)
        copy[i] = tolower(((const uint8_t *)text.data)[i]);
    return (brume_bytes){copy, text.size};
}

static bool screen_stl(brume_import *import, brume_bytes *file, brume_dvec3 *origin,
                       brume_error *error) {
    if (contains(*file, "ENDFACET"))
        *file = in_lower_case(import, *file);
    if (contains(*file, "endsolid")) {
        *origin = brume_assimp_center_text(import, "vertex", file);
        return true;
    }
    uint32_t triangle_count = 0;
    if (file->size >= STL_HEADER_BYTES)
        memcpy(&triangle_count, (const uint8_t *)file->data + STL_HEADER_BYTES - 4, 4);
    const size_t size = STL_HEADER_BYTES + (size_t)STL_TRIANGLE_BYTES * triangle_count;
    if (size > file->size)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the file is truncated, or not an STL file");
    /* Some writers pad the file. */
    file->size = size;
    return true;
}

/* Assimp does not take ".5" for a number, and silently drops its vertex. */
static brume_bytes with_leading_zeros(brume_import *import, brume_bytes file) {
    const char *text = file.data;
    brume_writer copy = {0};
    size_t copied = 0, line = 0;
    for (size_t i = 1; i + 1 < file.size; i++) {
        line = text[i - 1] == '\n' ? i : line;
        if (text[line] != 'v' || text[i] != '.' || !isblank((uint8_t)text[i - 1]))
            continue;
        brume_write_bytes(&copy, text + copied, i - copied);
        brume_write_bytes(&copy, "0", 1);
        copied = i;
    }
    if (copied == 0)
        return file;
    brume_write_bytes(&copy, text + copied, file.size - copied);
    return (brume_bytes){brume_import_keep(import, copy.items), copy.count};
}

static bool screen_obj(brume_import *import, brume_bytes *file, brume_dvec3 *origin,
                       brume_error *error) {
    if (memchr(file->data, 0, BRUME_MIN(file->size, 16)))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "not an OBJ file, which is text in UTF-8");
    *file = with_leading_zeros(import, *file);
    *origin = brume_assimp_center_text(import, "v", file);
    return true;
}

bool brume_assimp_screen(brume_import *import, brume_bytes *file, brume_dvec3 *origin,
                         brume_error *error) {
    const char *path = import->job->paths[0];
    *origin = (brume_dvec3){0};
    *file = brume_assimp_without_mark(*file);
    if (brume_path_has_extension(path, ".ply"))
        return brume_ply_rewrite(import, file, origin, error);
    if (brume_path_has_extension(path, ".stl"))
        return screen_stl(import, file, origin, error);
    return !brume_path_has_extension(path, ".obj") || screen_obj(import, file, origin, error);
}
