#include "viewer/tree.h"

#include "base/text.h"

#include <math.h>

size_t viewer_entry_count(const json_t *scene, const char *list) {
    const json_t *entries = json_object_get(scene, list);
    return json_is_object(entries) ? 1 : json_array_size(entries);
}

json_t *viewer_entry(const json_t *scene, const char *list, size_t index) {
    json_t *entries = json_object_get(scene, list);
    return json_is_object(entries) && index == 0 ? entries : json_array_get(entries, index);
}

static bool put_key(json_t *object, const char *key, json_t *value) {
    if (value)
        return json_object_set(object, key, value) == 0;
    json_object_del(object, key);
    return json_is_object(object);
}

static bool put_item(json_t *list, size_t index, json_t *value) {
    if (!value)
        return json_array_remove(list, index) == 0;
    return (index == json_array_size(list) ? json_array_append(list, value)
                                           : json_array_set(list, index, value)) == 0;
}

static json_t *rebuild(json_t *tree, const json_t *path, size_t depth, json_t *value) {
    const json_t *step = json_array_get(path, depth);
    const char *key = json_string_value(step);
    const double number = json_number_value(step);
    if (!key && !(json_is_number(step) && number >= 0 && number <= (double)json_array_size(tree)))
        return NULL;
    const size_t index = (size_t)number;
    const bool is_last = depth + 1 == json_array_size(path);
    json_t *child = is_last
                        ? json_incref(value)
                        : rebuild(key ? json_object_get(tree, key) : json_array_get(tree, index),
                                  path, depth + 1, value);
    /* A switch that is on, as "fire" may be, gives way to the object of its details. */
    json_t *copy = tree && !json_is_null(tree) && !json_is_true(tree) ? json_copy(tree)
                   : key                                              ? json_object()
                                                                      : json_array();
    const bool fits =
        (child || is_last) && (key ? put_key(copy, key, child) : put_item(copy, index, child));
    json_decref(child);
    if (fits)
        return copy;
    json_decref(copy);
    return NULL;
}

json_t *viewer_tree_with(json_t *tree, const json_t *path, json_t *value) {
    const size_t most_steps = 16;
    json_t *result = json_array_size(path) <= most_steps ? rebuild(tree, path, 0, value) : NULL;
    json_decref(value);
    return result;
}

json_t *viewer_tree_with_entry(json_t *scene, const char *list, size_t index, json_t *value) {
    json_t *single = json_object_get(scene, list), *path = json_pack("[s]", list);
    if (!json_is_object(single))
        json_array_append_new(path, json_integer((json_int_t)index));
    else if (index > 0)
        value = json_pack("[Oo]", single, value);
    json_t *result = viewer_tree_with(scene, path, value);
    json_decref(path);
    return result;
}

brume_dvec3 viewer_read_vector(const json_t *vector) {
    brume_dvec3 result;
    for (size_t axis = 0; axis < 3; axis++)
        result.raw[axis] = json_number_value(json_array_get(vector, axis));
    return result;
}

double viewer_round(double number, int digits) {
    char text[32];
    brume_text_print(text, sizeof text, "%.*g", digits, number);
    brume_number_parse(text, &number);
    return number;
}

brume_dvec3 viewer_round_vector(brume_dvec3 vector, double size) {
    const double step = pow(10, floor(log10(size)) - 3);
    for (size_t axis = 0; axis < 3; axis++)
        vector.raw[axis] = viewer_round(round(vector.raw[axis] / step) * step, 15) + 0.0;
    return vector;
}
