#include "import/assimp/screening.h"

#include "base/file.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    STL_HEADER_BYTES = 84,
    STL_TRIANGLE_BYTES = 50
};

/* A list is a count followed by that many values. Anything else has no count. */
typedef struct ply_property {
    size_t count_bytes, value_bytes;
} ply_property;

typedef struct ply_element {
    size_t count, first_property, property_count;
} ply_element;

typedef struct ply_file {
    const uint8_t *next, *end;
    bool is_binary, is_big_endian;
    BRUME_ARRAY(ply_element) elements;
    BRUME_ARRAY(ply_property) properties;
} ply_file;

static bool fail_truncated(brume_error *error) {
    return brume_fail(error, BRUME_ERROR_CORRUPT,
                      "the file is truncated, or not of the type that its name says");
}

static bool contains(brume_bytes bytes, const char *text) {
    return memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

static bool screen_stl(brume_bytes *file, brume_error *error) {
    if (contains(*file, "endsolid"))
        return true;
    uint32_t triangle_count = 0;
    if (file->size >= STL_HEADER_BYTES)
        memcpy(&triangle_count, (const uint8_t *)file->data + STL_HEADER_BYTES - 4, 4);
    const size_t size = STL_HEADER_BYTES + (size_t)STL_TRIANGLE_BYTES * triangle_count;
    if (size > file->size)
        return fail_truncated(error);
    /* Some writers pad the file. */
    file->size = size;
    return true;
}

static size_t ply_type_bytes(const char *type) {
    if (strstr(type, "char") || strstr(type, "8"))
        return 1;
    if (strstr(type, "short") || strstr(type, "16"))
        return 2;
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

static void read_ply_line(ply_file *ply, char words[4][32]) {
    if (strcmp(words[0], "format") == 0) {
        ply->is_binary = strcmp(words[1], "ascii") != 0;
        ply->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
    } else if (strcmp(words[0], "element") == 0) {
        brume_array_push(&ply->elements,
                         (ply_element){strtoull(words[2], NULL, 10), ply->properties.count, 0});
    } else if (strcmp(words[0], "property") == 0 && ply->elements.count > 0) {
        const bool is_list = strcmp(words[1], "list") == 0;
        brume_array_push(&ply->properties, (ply_property){is_list ? ply_type_bytes(words[2]) : 0,
                                                          ply_type_bytes(words[is_list ? 3 : 1])});
        ply->elements.items[ply->elements.count - 1].property_count++;
    }
}

static bool read_ply_header(ply_file *ply) {
    for (const uint8_t *end; (end = memchr(ply->next, '\n', ply->end - ply->next));) {
        char line[128] = {0}, words[4][32] = {0};
        memcpy(line, ply->next, BRUME_MIN((size_t)(end - ply->next), sizeof line - 1));
        sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
        ply->next = end + 1;
        if (strcmp(words[0], "end_header") == 0)
            return true;
        read_ply_line(ply, words);
    }
    return false;
}

/* `number` means something only if it is a whole one. */
static bool take_ply_value(ply_file *ply, size_t bytes, size_t *number) {
    *number = 0;
    while (!ply->is_binary && ply->next < ply->end && isspace(*ply->next))
        ply->next++;
    if ((size_t)(ply->end - ply->next) < (ply->is_binary ? bytes : 1))
        return false;
    for (size_t i = 0; ply->is_binary && i < bytes; i++)
        *number |= (size_t)*ply->next++ << 8 * (ply->is_big_endian ? bytes - 1 - i : i);
    while (!ply->is_binary && ply->next < ply->end && !isspace(*ply->next))
        *number = 10 * *number + (*ply->next++ - '0');
    return true;
}

static bool skip_ply_element(ply_file *ply, ply_element element) {
    for (size_t i = 0; element.property_count > 0 && i < element.count; i++) {
        for (size_t k = 0; k < element.property_count; k++) {
            const ply_property property = ply->properties.items[element.first_property + k];
            size_t length = 1, value;
            if (property.count_bytes && !take_ply_value(ply, property.count_bytes, &length))
                return false;
            for (; length > 0; length--)
                if (!take_ply_value(ply, property.value_bytes, &value))
                    return false;
        }
    }
    return true;
}

/* After a header that ends in a bare line feed, Assimp also skips a first byte of data that
 * happens to be one. */
static brume_bytes with_carriage_return(brume_import *import, brume_bytes file,
                                        size_t header_bytes) {
    uint8_t *copy = brume_import_allocate(import, file.size + 1, 1);
    memcpy(copy + 1, file.data, file.size);
    memcpy(copy, file.data, header_bytes - 1);
    copy[header_bytes - 1] = '\r';
    return (brume_bytes){copy, file.size + 1};
}

static bool screen_ply(brume_import *import, brume_bytes *file, brume_error *error) {
    const uint8_t *start = file->data;
    ply_file ply = {.next = start, .end = start + file->size};
    bool is_whole = read_ply_header(&ply);
    if (is_whole && ply.is_binary && ply.next < ply.end && *ply.next == '\n' &&
        ply.next[-2] != '\r')
        *file = with_carriage_return(import, *file, ply.next - start);
    for (size_t i = 0; is_whole && i < ply.elements.count; i++)
        is_whole = skip_ply_element(&ply, ply.elements.items[i]);
    free(ply.elements.items);
    free(ply.properties.items);
    return is_whole || fail_truncated(error);
}

bool brume_assimp_screen(brume_import *import, brume_bytes *file, brume_error *error) {
    const char *path = import->job->paths[0];
    if (brume_path_has_extension(path, ".ply"))
        return screen_ply(import, file, error);
    if (brume_path_has_extension(path, ".stl"))
        return screen_stl(file, error);
    if (brume_path_has_extension(path, ".obj") && memchr(file->data, 0, BRUME_MIN(file->size, 16)))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "not an OBJ file, which is text in UTF-8");
    return true;
}
