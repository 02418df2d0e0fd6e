#include "import/gltf/document.h"

#include "base/json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const list_names[BRUME_GLTF_LIST_COUNT] = {
    [BRUME_GLTF_ACCESSORS] = "accessors", [BRUME_GLTF_ANIMATIONS] = "animations",
    [BRUME_GLTF_BUFFERS] = "buffers",     [BRUME_GLTF_BUFFER_VIEWS] = "bufferViews",
    [BRUME_GLTF_CAMERAS] = "cameras",     [BRUME_GLTF_IMAGES] = "images",
    [BRUME_GLTF_MATERIALS] = "materials", [BRUME_GLTF_MESHES] = "meshes",
    [BRUME_GLTF_NODES] = "nodes",         [BRUME_GLTF_SAMPLERS] = "samplers",
    [BRUME_GLTF_SCENES] = "scenes",       [BRUME_GLTF_SKINS] = "skins",
    [BRUME_GLTF_TEXTURES] = "textures",   [BRUME_GLTF_LIGHTS] = "lights",
};

/* A null counts as absent. */
static const json_t *member(brume_gltf_item item, const char *key) {
    const json_t *value = json_object_get(item.json, key);
    return json_is_null(value) ? NULL : value;
}

/* Every number is a real, because the file is parsed that way. */
static const json_t *typed_member(brume_gltf_item item, const char *key, json_type type,
                                  const char *type_name) {
    const json_t *value = member(item, key);
    if (!value || json_typeof(value) == type)
        return value;
    brume_gltf_reject(item, "\"%s\" must be %s", key, type_name);
    return NULL;
}

static const json_t *array_member(brume_gltf_item item, const char *key) {
    return typed_member(item, key, JSON_ARRAY, "an array");
}

brume_gltf_item brume_gltf_root(brume_gltf *gltf) {
    return (brume_gltf_item){gltf, gltf->root, BRUME_GLTF_LIST_COUNT, BRUME_NONE};
}

void brume_gltf_index_lists(brume_gltf *gltf) {
    const brume_gltf_item root = brume_gltf_root(gltf);
    for (brume_gltf_list list = 0; list < BRUME_GLTF_LIST_COUNT; list++) {
        const brume_gltf_item owner =
            list == BRUME_GLTF_LIGHTS ? brume_gltf_extension(root, "KHR_lights_punctual") : root;
        gltf->lists[list] = array_member(owner, list_names[list]);
        const size_t count = json_array_size(gltf->lists[list]);
        if (brume_gltf_within_limit(root, list_names[list], count, BRUME_IMPORT_MAX_ITEMS))
            gltf->memos[list] = brume_import_allocate(gltf->import, count, sizeof(brume_gltf_memo));
    }
}

uint32_t brume_gltf_count(const brume_gltf *gltf, brume_gltf_list list) {
    return json_array_size(gltf->lists[list]);
}

brume_gltf_item brume_gltf_entry(brume_gltf *gltf, brume_gltf_list list, uint32_t index) {
    brume_gltf_item entry = {gltf, json_array_get(gltf->lists[list], index), list, index};
    if (!json_is_object(entry.json)) {
        brume_gltf_reject(entry, "must be an object");
        entry.json = NULL;
    }
    return entry;
}

brume_gltf_memo *brume_gltf_memo_of(brume_gltf_item entry) {
    return &entry.gltf->memos[entry.list][entry.index];
}

const char *brume_gltf_label(brume_gltf_item item) {
    const json_t *entry = json_array_get(item.gltf->lists[item.list], item.index);
    const char *name = brume_json_text(entry, "name");
    const char *list = list_names[item.list];
    return brume_import_keep(item.gltf->import,
                             name && *name ? brume_format("%s[%u] (%.80s)", list, item.index, name)
                                           : brume_format("%s[%u]", list, item.index));
}

void brume_gltf_record_fault(brume_gltf_item item, brume_result code, const char *format, ...) {
    brume_gltf *gltf = item.gltf;
    if (gltf->failed)
        return;
    gltf->failed = true;
    gltf->error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(gltf->error->message, sizeof gltf->error->message, format, arguments);
    va_end(arguments);
    if (item.list != BRUME_GLTF_LIST_COUNT)
        brume_error_prefix(gltf->error, "%s", brume_gltf_label(item));
}

bool brume_gltf_within_limit(brume_gltf_item item, const char *what, size_t count, size_t limit) {
    if (count > limit)
        brume_gltf_record_fault(item, BRUME_ERROR_LIMIT, "needs %zu %s; the limit is %zu", count,
                                what, limit);
    return count <= limit;
}

bool brume_gltf_has(brume_gltf_item item, const char *key) {
    return member(item, key) != NULL;
}

bool brume_gltf_require(brume_gltf_item item, const char *key) {
    if (!brume_gltf_has(item, key))
        brume_gltf_reject(item, "\"%s\" is missing", key);
    return !item.gltf->failed;
}

brume_gltf_item brume_gltf_child(brume_gltf_item item, const char *key) {
    item.json = typed_member(item, key, JSON_OBJECT, "an object");
    return item;
}

brume_gltf_item brume_gltf_extension(brume_gltf_item item, const char *name) {
    return brume_gltf_child(brume_gltf_child(item, "extensions"), name);
}

size_t brume_gltf_length(brume_gltf_item item, const char *key) {
    return json_array_size(array_member(item, key));
}

brume_gltf_item brume_gltf_element(brume_gltf_item item, const char *key, size_t position) {
    item.json = json_array_get(array_member(item, key), position);
    if (!json_is_object(item.json)) {
        brume_gltf_reject(item, "\"%s\" has no object at index %zu", key, position);
        item.json = NULL;
    }
    return item;
}

static bool is_whole(const json_t *value) {
    return json_is_real(value) && json_real_value(value) == floor(json_real_value(value));
}

static brume_gltf_item follow(brume_gltf_item item, const char *key, const json_t *value,
                              brume_gltf_list list) {
    const double index = json_real_value(value);
    const uint32_t count = brume_gltf_count(item.gltf, list);
    if (is_whole(value) && index >= 0 && index < count)
        return brume_gltf_entry(item.gltf, list, (uint32_t)index);
    if (is_whole(value))
        brume_gltf_reject(item, "\"%s\" index %.15g is out of range: \"%s\" has %u", key, index,
                          list_names[list], count);
    else if (value)
        brume_gltf_reject(item, "\"%s\" must hold an index", key);
    return (brume_gltf_item){item.gltf, NULL, item.list, item.index};
}

brume_gltf_item brume_gltf_follow(brume_gltf_item item, const char *key, brume_gltf_list list) {
    return follow(item, key, member(item, key), list);
}

brume_gltf_item brume_gltf_follow_element(brume_gltf_item item, const char *key, size_t position,
                                          brume_gltf_list list) {
    return follow(item, key, json_array_get(array_member(item, key), position), list);
}

bool brume_gltf_flag(brume_gltf_item item, const char *key) {
    return !json_is_false(member(item, key)) && typed_member(item, key, JSON_TRUE, "true or false");
}

const char *brume_gltf_string(brume_gltf_item item, const char *key) {
    return json_string_value(typed_member(item, key, JSON_STRING, "a string"));
}

uint32_t brume_gltf_choice(brume_gltf_item item, const char *key, const char *const *names) {
    const char *text = brume_gltf_string(item, key);
    if (!text)
        return 0;
    for (uint32_t i = 0; names[i]; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    brume_gltf_reject(item, "\"%s\" has the unknown value \"%s\"", key, text);
    return 0;
}

size_t brume_gltf_size(brume_gltf_item item, const char *key, size_t fallback) {
    const json_t *value = member(item, key);
    if (is_whole(value) && json_real_value(value) >= 0 && json_real_value(value) <= 0x1p48)
        return (size_t)json_real_value(value);
    if (value)
        brume_gltf_reject(item, "\"%s\" must be a whole number from 0 to 2^48", key);
    return fallback;
}

double brume_gltf_number(brume_gltf_item item, const char *key, double fallback, double min,
                         double max) {
    const json_t *value = typed_member(item, key, JSON_REAL, "a finite number");
    return value ? fmin(fmax(json_real_value(value), min), max) : fallback;
}

/* Null if it is absent or holds anything else. Writers of JSON turn NaN into null or a string. */
static const json_t *numbers_member(brume_gltf_item item, const char *key, size_t count) {
    const json_t *array = array_member(item, key);
    bool is_sound = json_array_size(array) == count;
    for (size_t i = 0; is_sound && i < count; i++) {
        const json_t *value = json_array_get(array, i);
        is_sound = json_is_real(value) && fabs(json_real_value(value)) <= FLT_MAX;
    }
    if (array && !is_sound)
        brume_gltf_reject(item, "\"%s\" must be %zu finite numbers", key, count);
    return is_sound ? array : NULL;
}

void brume_gltf_doubles(brume_gltf_item item, const char *key, size_t count, double *values) {
    const json_t *array = numbers_member(item, key, count);
    /* Adding zero turns -0 into 0, which keeps it out of the address. */
    for (size_t i = 0; array && i < count; i++)
        values[i] = json_real_value(json_array_get(array, i)) + 0.0;
}

void brume_gltf_floats(brume_gltf_item item, const char *key, size_t count, float min, float max,
                       float *values) {
    const json_t *array = numbers_member(item, key, count);
    for (size_t i = 0; array && i < count; i++)
        values[i] = glm_clamp((float)json_real_value(json_array_get(array, i)), min, max);
}
