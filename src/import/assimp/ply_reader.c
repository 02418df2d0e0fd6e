#include "import/assimp/ply_reader.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef char ply_word[BRUME_PLY_WORD_BYTES];

static const brume_ply_type types[] = {
    {"char", "int8", 1, true, false},    {"uchar", "uint8", 1, false, false},
    {"short", "int16", 2, true, false},  {"ushort", "uint16", 2, false, false},
    {"int", "int32", 4, true, false},    {"uint", "uint32", 4, false, false},
    {"float", "float32", 4, true, true}, {"double", "float64", 8, true, true},
};

static bool fail_truncated(brume_error *error) {
    return brume_fail(error, BRUME_ERROR_CORRUPT, "the file is truncated, or not a PLY file");
}

static const brume_ply_type *find_type(const char *name) {
    for (size_t i = 0; i < BRUME_COUNT(types); i++)
        if (strcmp(name, types[i].name) == 0 || strcmp(name, types[i].sized_name) == 0)
            return &types[i];
    return NULL;
}

static bool add_element(brume_ply_reader *reader, ply_word words[]) {
    char *end;
    brume_ply_element element = {.count = strtoull(words[2], &end, 10)};
    memcpy(element.name, words[1], sizeof element.name);
    brume_array_push(&reader->elements, element);
    return isdigit((unsigned char)words[2][0]) && *end == 0;
}

static bool add_property(brume_ply_reader *reader, ply_word words[]) {
    const bool is_list = strcmp(words[1], "list") == 0;
    brume_ply_property property = {.type = find_type(words[is_list ? 3 : 1]),
                                   .count_type = is_list ? find_type(words[2]) : NULL};
    memcpy(property.name, words[is_list ? 4 : 2], sizeof property.name);
    if (reader->elements.count == 0 || !property.type || !property.name[0] ||
        (is_list && !property.count_type))
        return false;
    brume_array_push(&reader->elements.items[reader->elements.count - 1].properties, property);
    return true;
}

/* Writers add lines of their own, such as "obj_info", so an unknown one is no fault. */
static bool read_header_line(brume_ply_reader *reader, brume_bytes line, ply_word words[]) {
    if (strcmp(words[0], "element") == 0)
        return add_element(reader, words);
    if (strcmp(words[0], "property") == 0)
        return add_property(reader, words);
    if (strcmp(words[0], "format") == 0) {
        reader->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        reader->is_binary = reader->is_big_endian || strcmp(words[1], "binary_little_endian") == 0;
        return reader->is_binary || strcmp(words[1], "ascii") == 0;
    }
    if (strcmp(words[1], "TextureFile") == 0 && strcmp(words[0], "comment") == 0)
        reader->texture_line = line;
    return true;
}

bool brume_ply_open(brume_ply_reader *reader, brume_bytes file, brume_error *error) {
    *reader = (brume_ply_reader){.next = file.data, .end = (const uint8_t *)file.data + file.size};
    for (size_t number = 1;; number++) {
        const uint8_t *end = memchr(reader->next, '\n', reader->end - reader->next);
        if (!end)
            return fail_truncated(error);
        const brume_bytes line = {reader->next, (size_t)(end - reader->next) + 1};
        reader->next = end + 1;
        char text[256] = {0};
        ply_word words[5] = {0};
        memcpy(text, line.data, BRUME_MIN(line.size, sizeof text - 1));
        sscanf(text, "%63s %63s %63s %63s %63s", words[0], words[1], words[2], words[3], words[4]);
        if (strcmp(words[0], "end_header") == 0)
            return true;
        if (!read_header_line(reader, line, words))
            return brume_fail(error, BRUME_ERROR_CORRUPT, "line %zu: not a valid %s", number,
                              words[0]);
    }
}

void brume_ply_close(brume_ply_reader *reader) {
    for (size_t i = 0; i < reader->elements.count; i++)
        free(reader->elements.items[i].properties.items);
    free(reader->elements.items);
    free(reader->values.items);
}

static bool read_binary(brume_ply_reader *reader, const brume_ply_type *type, double *value,
                        brume_error *error) {
    if ((size_t)(reader->end - reader->next) < type->bytes)
        return fail_truncated(error);
    union {
        uint64_t bits;
        float single;
        double twice;
    } number = {0};
    for (size_t i = 0; i < type->bytes; i++)
        number.bits |= (uint64_t)*reader->next++
                       << 8 * (reader->is_big_endian ? type->bytes - 1 - i : i);
    const double range = ldexp(1, 8 * (int)type->bytes), whole = (double)number.bits;
    if (type->is_real)
        *value = type->bytes == sizeof(float) ? number.single : number.twice;
    else
        *value = type->is_signed && whole >= range / 2 ? whole - range : whole;
    return true;
}

/* Scanners write "nan" for a normal that they lack, so a word that is no number is left to fail
 * where its value is needed. */
static bool read_text(brume_ply_reader *reader, double *value, brume_error *error) {
    while (reader->next < reader->end && isspace(*reader->next))
        reader->next++;
    if (reader->next == reader->end)
        return fail_truncated(error);
    ply_word word = {0};
    for (size_t i = 0; reader->next < reader->end && !isspace(*reader->next); reader->next++)
        if (i + 1 < sizeof word)
            word[i++] = (char)*reader->next;
    const char *end = brume_number_parse(word, value);
    if (!end || *end)
        *value = NAN;
    return true;
}

static bool read_value(brume_ply_reader *reader, const brume_ply_type *type, double *value,
                       brume_error *error) {
    return reader->is_binary ? read_binary(reader, type, value, error)
                             : read_text(reader, value, error);
}

bool brume_ply_read(brume_ply_reader *reader, const brume_ply_property *property,
                    brume_error *error) {
    double count = 1, value;
    if (property->count_type && !read_value(reader, property->count_type, &count, error))
        return false;
    if (!(count >= 0))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "a list has a length of %g", count);
    if (count > (double)(reader->end - reader->next))
        return fail_truncated(error);
    for (reader->values.count = 0; reader->values.count < (size_t)count;) {
        if (!read_value(reader, property->type, &value, error))
            return false;
        brume_array_push(&reader->values, value);
    }
    return true;
}
