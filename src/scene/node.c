#include "scene/node.h"

#include "base/file.h"
#include "base/text.h"
#include "scene/json_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Products of a few such numbers still fit a float. */
#define LARGEST 1e18

const brume_range brume_any_number = {-LARGEST, LARGEST, false, "from -1e18 to 1e18"};
const brume_range brume_not_negative = {0, LARGEST, false, "from 0 to 1e18"};
const brume_range brume_positive = {0, LARGEST, true, "above 0 and below 1e18"};
const brume_range brume_anisotropies = {-1, 1, true, "above -1 and below 1"};
const brume_range brume_zero_to_one = {0, 1, false, "from 0 to 1"};

static size_t count_mark_bytes(brume_bytes contents) {
    return contents.size >= 3 && memcmp(contents.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool brume_node_load(const char *path, brume_node *root, brume_error *error) {
    brume_writer contents = {0};
    if (!brume_file_read(path, BRUME_MAX_SCENE_BYTES, &contents, error))
        return false;
    const brume_bytes bytes = brume_writer_bytes(&contents);
    const bool parsed = brume_node_parse(path, bytes, root, error);
    const size_t mark_bytes = count_mark_bytes(bytes);
    if (parsed)
        root->file_text = brume_format("%.*s", (int)(bytes.size - mark_bytes),
                                       (const char *)bytes.data + mark_bytes);
    free(contents.items);
    return parsed;
}

bool brume_node_parse(const char *path, brume_bytes contents, brume_node *root,
                      brume_error *error) {
    const size_t mark_bytes = count_mark_bytes(contents);
    const brume_bytes text = {contents.size ? (const char *)contents.data + mark_bytes : "",
                              contents.size - mark_bytes};
    json_error_t fault;
    json_t *json =
        json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!json) {
        const char *slip = brume_json_text_slip(text, (size_t)fault.position);
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "%s: line %d, column %d: not valid UTF-8 JSON: %s", path, fault.line,
                          fault.column, slip ? slip : fault.text);
    }
    /* Jansson overlooks one that follows a number or a word, and the text would end there. */
    const char *zero = memchr(text.data, 0, text.size);
    if (zero) {
        json_decref(json);
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "%s: line %zu: not valid UTF-8 JSON: it holds a zero byte", path,
                          brume_json_text_line_at(text.data, zero));
    }
    error->code = BRUME_OK;
    *root = (brume_node){.json = json, .error = error};
    return true;
}

bool brume_node_ok(brume_node node) {
    return node.error->code == BRUME_OK;
}

void brume_node_fail(brume_node node, brume_result code, const char *format, ...) {
    if (!brume_node_ok(node))
        return;
    char cause[sizeof node.error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    brume_error_set(node.error, code, "%s%s%s", node.path, node.path[0] ? ": " : "", cause);
    if (node.file_text)
        brume_error_prefix(node.error, "line %zu", brume_json_text_line(node.file_text, node.path));
}

static bool has_type(brume_node node, bool matches, const char *expected) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    if (node.json && !matches)
        brume_node_fail(node, BRUME_ERROR_CORRUPT, "expected %s, found %s", expected,
                        found[json_typeof(node.json)]);
    return matches;
}

brume_node brume_node_key(brume_node object, const char *key) {
    json_t *value = json_object_get(object.json, key);
    brume_node child = {.json = json_is_null(value) ? NULL : value,
                        .file_text = object.file_text,
                        .error = object.error};
    brume_text_print(child.path, sizeof child.path, "%s%s%s", object.path,
                     object.path[0] ? "." : "", key);
    return child;
}

brume_node brume_node_item(brume_node list, size_t index) {
    brume_node child = {
        .json = json_array_get(list.json, index), .file_text = list.file_text, .error = list.error};
    brume_text_print(child.path, sizeof child.path, "%s[%zu]", list.path, index);
    return child;
}

size_t brume_node_length(brume_node list) {
    return has_type(list, json_is_array(list.json), "a list") ? json_array_size(list.json) : 0;
}

bool brume_node_has_only(brume_node object, const char *const *keys) {
    if (!has_type(object, json_is_object(object.json), "an object"))
        return false;
    const char *key;
    json_t *value;
    json_object_foreach(object.json, key, value) {
        const char *const *known = keys;
        while (*known && strcmp(*known, key) != 0)
            known++;
        if (!*known && strcmp(key, "comment") != 0)
            brume_node_fail(brume_node_key(object, key), BRUME_ERROR_CORRUPT,
                            "unknown key \"%.200s\"; did you mean \"%s\"?", key,
                            brume_nearest_name(key, keys));
    }
    return brume_node_ok(object);
}

void brume_node_refuse(brume_node object, const char *const *keys, const char *subject) {
    for (; *keys; keys++)
        if (brume_node_key(object, *keys).json)
            brume_node_fail(brume_node_key(object, *keys), BRUME_ERROR_CORRUPT, "%s has no \"%s\"",
                            subject, *keys);
}

brume_node brume_node_require(brume_node node) {
    if (!node.json)
        brume_node_fail(node, BRUME_ERROR_CORRUPT, "this key is needed");
    return node;
}

const char *brume_node_text(brume_node node) {
    return has_type(node, json_is_string(node.json), "text") ? json_string_value(node.json) : NULL;
}

bool brume_node_switch(brume_node node, bool fallback) {
    return has_type(node, json_is_boolean(node.json), "true or false") ? json_is_true(node.json)
                                                                       : fallback;
}

size_t brume_node_choice(brume_node node, const char *const *names) {
    const char *word = brume_node_text(node);
    size_t index = 0;
    brume_error cause;
    if (!word || brume_name_find(word, names, "value", BRUME_ERROR_CORRUPT, &index, &cause))
        return index;
    brume_node_fail(node, cause.code, "%s", cause.message);
    return 0;
}

double brume_node_number(brume_node node, const brume_range *range) {
    if (!has_type(node, json_is_number(node.json), "a number"))
        return 0;
    double number = json_number_value(node.json);
    if (range->excludes_ends ? number > range->minimum && number < range->maximum
                             : number >= range->minimum && number <= range->maximum)
        return number;
    brume_node_fail(node, BRUME_ERROR_CORRUPT, "%g is out of range; it must be %s", number,
                    range->words);
    return 0;
}

void brume_node_vector(brume_node node, const brume_range *range, bool accepts_one,
                       double vector[3]) {
    const char *expected =
        accepts_one ? "one number or a list of three" : "a list of three numbers";
    bool is_one = accepts_one && json_is_number(node.json);
    if (json_is_array(node.json) && json_array_size(node.json) != 3)
        brume_node_fail(node, BRUME_ERROR_CORRUPT, "expected %s, found a list of %zu", expected,
                        json_array_size(node.json));
    has_type(node, is_one || json_is_array(node.json), expected);
    for (size_t axis = 0; axis < 3; axis++)
        vector[axis] = brume_node_number(is_one ? node : brume_node_item(node, axis), range);
}

void brume_node_pair(brume_node node, const brume_range *range, const char *meaning,
                     double pair[2]) {
    if (node.json && json_array_size(node.json) != 2)
        brume_node_fail(node, BRUME_ERROR_CORRUPT, "expected %s", meaning);
    for (size_t index = 0; index < 2 && node.json && brume_node_ok(node); index++)
        pair[index] = brume_node_number(brume_node_require(brume_node_item(node, index)), range);
}

uint32_t brume_node_literal(brume_node node, const brume_range *range, uint32_t field,
                            double *number) {
    *number = brume_node_number(node, range);
    return node.json ? field : 0;
}
