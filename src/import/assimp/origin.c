#include "import/assimp/origin.h"

#include "base/text.h"

#include <string.h>

enum {
    /* Nearer than this many times its size, a model loses at most four bits. */
    FAR_SIZES = 16,
    POSITION_TEXT_BYTES = 160
};

brume_dvec3 brume_assimp_choose_origin(brume_box bounds) {
    const brume_dvec3 center = brume_box_center(bounds);
    return brume_dvec3_length(center) > FAR_SIZES * brume_dvec3_length(brume_box_size(bounds))
               ? center
               : (brume_dvec3){0};
}

/* With its line feed. */
static brume_bytes line_at(brume_bytes file, size_t offset) {
    const char *start = (const char *)file.data + offset;
    const char *end = memchr(start, '\n', file.size - offset);
    return (brume_bytes){start, end ? (size_t)(end - start) + 1 : file.size - offset};
}

/* Gives how many bytes of the line hold the position, or 0 if it is another kind of line. */
static size_t read_position(brume_bytes line, const char *keyword, brume_dvec3 *position) {
    char text[POSITION_TEXT_BYTES] = {0};
    memcpy(text, line.data, BRUME_MIN(line.size, sizeof text - 1));
    const char *next = text + strspn(text, " \t");
    const size_t length = strlen(keyword);
    if (strcspn(next, " \t") != length || strncmp(next, keyword, length) != 0)
        return 0;
    next += length;
    for (int axis = 0; next && axis < 3; axis++)
        next = brume_number_parse(next + strspn(next, " \t"), &position->raw[axis]);
    return next ? (size_t)(next - text) : 0;
}

static void write_moved_line(brume_bytes line, const char *keyword, brume_dvec3 origin,
                             brume_writer *copy) {
    brume_dvec3 position;
    const size_t used = read_position(line, keyword, &position);
    if (used) {
        char text[POSITION_TEXT_BYTES];
        position = brume_dvec3_subtract(position, origin);
        brume_text_print(text, sizeof text, "%s %.9g %.9g %.9g", keyword, position.x, position.y,
                         position.z);
        brume_write_bytes(copy, text, strlen(text));
    }
    brume_write_bytes(copy, (const char *)line.data + used, line.size - used);
}

brume_dvec3 brume_assimp_center_text(brume_import *import, const char *keyword, brume_bytes *file) {
    brume_box bounds = brume_box_empty();
    brume_bytes line;
    for (size_t offset = 0; offset < file->size; offset += line.size) {
        brume_dvec3 position;
        line = line_at(*file, offset);
        if (read_position(line, keyword, &position))
            bounds = brume_box_include(bounds, position);
    }
    const brume_dvec3 origin = brume_assimp_choose_origin(bounds);
    if (brume_dvec3_length(origin) == 0)
        return origin;
    brume_writer copy = {0};
    for (size_t offset = 0; offset < file->size; offset += line.size) {
        line = line_at(*file, offset);
        write_moved_line(line, keyword, origin, &copy);
    }
    *file = (brume_bytes){brume_import_keep(import, copy.items), copy.count};
    return origin;
}
