#include "viewer/editor/printing.h"

#include "base/text.h"
#include "viewer/tree.h"

enum {
    LINE_BYTES = 100,
    INDENT_BYTES = 2
};

static void put(brume_writer *text, const char *piece) {
    brume_write_bytes(text, piece, strlen(piece));
}

static void put_number(brume_writer *text, double number) {
    int digits = 15;
    while (digits < 17 && viewer_round(number, digits) != number)
        digits++;
    char piece[32];
    brume_text_print(piece, sizeof piece, "%.*g", digits, number);
    put(text, piece);
}

static void put_plain(brume_writer *text, const json_t *value) {
    char *piece = json_dumps(value, JSON_ENCODE_ANY);
    put(text, piece);
    free(piece);
}

static void break_line(brume_writer *text, size_t depth) {
    put(text, "\n");
    for (size_t column = 0; column < depth * INDENT_BYTES; column++)
        put(text, " ");
}

static void put_value(brume_writer *text, json_t *value, size_t depth, bool may_break);

static void put_key(brume_writer *text, const char *name) {
    json_t *key = json_string(name);
    put_plain(text, key);
    put(text, ": ");
    json_decref(key);
}

static void put_members(brume_writer *text, json_t *value, size_t depth, bool breaks) {
    const bool is_object = json_is_object(value);
    const size_t count = is_object ? json_object_size(value) : json_array_size(value);
    void *member = json_object_iter(value);
    put(text, is_object ? "{" : "[");
    for (size_t index = 0; index < count; index++) {
        put(text, index == 0 ? "" : breaks ? "," : ", ");
        if (breaks)
            break_line(text, depth + 1);
        if (is_object)
            put_key(text, json_object_iter_key(member));
        put_value(text, is_object ? json_object_iter_value(member) : json_array_get(value, index),
                  depth + 1, breaks);
        member = json_object_iter_next(value, member);
    }
    if (breaks && count)
        break_line(text, depth);
    put(text, is_object ? "}" : "]");
}

static size_t last_line_bytes(const brume_writer *text) {
    const uint8_t *line_end = memrchr(text->items, '\n', text->count);
    return line_end ? (size_t)(text->items + text->count - line_end - 1) : text->count;
}

static void put_value(brume_writer *text, json_t *value, size_t depth, bool may_break) {
    const size_t start = text->count;
    if (json_is_number(value)) {
        put_number(text, json_number_value(value));
    } else if (!json_is_object(value) && !json_is_array(value)) {
        put_plain(text, value);
    } else {
        put_members(text, value, depth, false);
        if (may_break && last_line_bytes(text) >= LINE_BYTES) {
            text->count = start;
            put_members(text, value, depth, true);
        }
    }
}

brume_writer viewer_print_scene(json_t *scene) {
    brume_writer text = {0};
    put_members(&text, scene, 0, true);
    put(&text, "\n");
    return text;
}
