/* What Jansson lacks. */
#pragma once

#include <jansson.h>

/* These three give 0 or null if the key is missing or holds something else. */
static inline json_int_t brume_json_integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline double brume_json_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline const char *brume_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline json_t *brume_json_vector(const double values[3]) {
    return json_pack("[fff]", values[0], values[1], values[2]);
}

/* For messages, which may quote a file: if the text is not UTF-8, only its ASCII is kept. */
json_t *brume_json_message(const char *text);
