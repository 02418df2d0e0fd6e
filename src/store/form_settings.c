#include "store/form_settings.h"

#include "base/json.h"
#include "base/text.h"
#include "format/brick.h"
#include "format/bvol.h"
#include "format/texture.h"
#include "store/forms.h"

#include <brume/types.h>
#include <float.h>
#include <math.h>

static const double SHORTEST_SIDE_M = 0.001;

typedef struct setting setting;

/* Gives a new reference to the one way of writing the value, or null if it is not allowed. */
typedef json_t *normalize_function(const setting *row, const json_t *value);

struct setting {
    const char *name;
    brume_setting_group group;
    normalize_function *normalize;
    double min, max;
    const char *expected;
    const char *omitted; /* the JSON of a value that means the same as giving none */
};

static bool is_in_range(const setting *row, const json_t *value) {
    const double number = json_number_value(value);
    return json_is_number(value) && number >= row->min && number <= row->max;
}

static json_t *normalize_real(const setting *row, const json_t *value) {
    /* The sum turns a negative zero into the positive one. */
    return is_in_range(row, value) ? json_real(json_number_value(value) + 0.0) : NULL;
}

static json_t *normalize_integer(const setting *row, const json_t *value) {
    const double number = json_number_value(value);
    return is_in_range(row, value) && number == floor(number) ? json_integer((json_int_t)number)
                                                              : NULL;
}

static json_t *normalize_flag(const setting *row, const json_t *value) {
    (void)row;
    return json_is_boolean(value) ? json_boolean(json_is_true(value)) : NULL;
}

static json_t *normalize_name(const setting *row, const json_t *value) {
    return json_is_string(value) && json_string_length(value) <= row->max ? json_deep_copy(value)
                                                                          : NULL;
}

static json_t *normalize_pair(const setting *row, const json_t *value) {
    if (json_array_size(value) != 2)
        return NULL;
    return json_pack("[oo]", normalize_real(row, json_array_get(value, 0)),
                     normalize_real(row, json_array_get(value, 1)));
}

static json_t *normalize_sides(const setting *row, const json_t *value) {
    for (size_t axis = 0; axis < 2; axis++) {
        const double side_m = json_number_value(json_array_get(value, axis));
        if (side_m > 0 && side_m < SHORTEST_SIDE_M)
            return NULL;
    }
    return normalize_pair(row, value);
}

static json_t *normalize_kind(const setting *row, const json_t *value) {
    static const char *const names[BRUME_TEXTURE_KIND_COUNT] = {"color", "data", "normal"};
    for (int kind = 0; json_is_string(value) && kind < BRUME_TEXTURE_KIND_COUNT; kind++)
        if (brume_names_match(json_string_value(value), names[kind]))
            return json_integer(kind);
    return normalize_integer(row, value);
}

static json_t *normalize_bits(const setting *row, const json_t *value) {
    const double bits = json_number_value(value);
    return is_in_range(row, value) && (bits == 0 || brume_brick_bits_are_valid((uint32_t)bits))
               ? normalize_integer(row, value)
               : NULL;
}

static json_t *normalize_fps(const setting *row, const json_t *value) {
    return json_number_value(value) == BRUME_BVOL_DEFAULT_FPS ? json_real(0)
                                                              : normalize_real(row, value);
}

static const setting settings[] = {
    {"kind", BRUME_SETTINGS_PICTURE, normalize_kind, 0, BRUME_TEXTURE_KIND_COUNT - 1,
     "color, data or normal", NULL},
    {"alpha_is_coverage", BRUME_SETTINGS_PICTURE, normalize_flag, 0, 0, "true or false", NULL},
    {"alpha_cutoff", BRUME_SETTINGS_PICTURE, normalize_real, 0, 1, "from 0 to 1", "0.0"},
    {"rdo", BRUME_SETTINGS_BLOCKS, normalize_real, 0, 100, "from 0 to 100", "0.0"},
    {"size_m", BRUME_SETTINGS_TERRAIN, normalize_sides, 0, BRUME_MAX_TERRAIN_M,
     "two lengths, each 0 or from 0.001 to 1e8", "[0.0,0.0]"},
    {"heights_m", BRUME_SETTINGS_TERRAIN, normalize_pair, -BRUME_MAX_TERRAIN_M, BRUME_MAX_TERRAIN_M,
     "two heights from -1e8 to 1e8", "[0.0,0.0]"},
    {"sea_floor_m", BRUME_SETTINGS_TERRAIN, normalize_real, 0, BRUME_MAX_TERRAIN_M, "from 0 to 1e8",
     "0.0"},
    {"tolerance_m", BRUME_SETTINGS_TERRAIN, normalize_real, 0, BRUME_MAX_TERRAIN_M, "from 0 to 1e8",
     "0.0"},
    {"grid", BRUME_SETTINGS_VOLUME, normalize_name, 0, 1024, "a name of up to 1024 bytes", NULL},
    {"bits", BRUME_SETTINGS_VOLUME, normalize_bits, 0, 8, "2, 4 or 8", "0"},
    {"fps", BRUME_SETTINGS_VOLUME, normalize_fps, 0, DBL_MAX, "a number above 0", "0.0"},
    {"keeps_hidden", BRUME_SETTINGS_AGGREGATE, normalize_flag, 0, 0, "true or false", "false"},
    {"triangles", BRUME_SETTINGS_AGGREGATE, normalize_integer, 0, UINT32_MAX, "a count", "0"},
};

static char *dump(const json_t *value) {
    return json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
}

static bool add_setting(const brume_form *form, const char *name, const json_t *value,
                        json_t *result, brume_error *error) {
    const char *names[BRUME_COUNT(settings) + 1] = {0};
    for (size_t index = 0; index < BRUME_COUNT(settings); index++)
        names[index] = settings[index].name;
    size_t found;
    if (!brume_name_find(name, names, "setting", BRUME_ERROR_ARGUMENT, &found, error))
        return false;
    const setting *row = &settings[found];
    if (!(row->group & form->setting_groups))
        return true;
    json_t *normal = row->normalize(row, value);
    if (!normal)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s must be %s", row->name, row->expected);
    char *text = dump(normal);
    if (!row->omitted || strcmp(text, row->omitted) != 0)
        json_object_set(result, row->name, normal);
    free(text);
    json_decref(normal);
    return true;
}

/* The default of one depends on the other, so both are always written. */
static void complete_picture(json_t *result) {
    const json_int_t kind = brume_json_integer(result, "kind");
    json_object_set_new(result, "kind", json_integer(kind));
    if (!json_object_get(result, "alpha_is_coverage"))
        json_object_set_new(result, "alpha_is_coverage", json_boolean(kind == BRUME_TEXTURE_COLOR));
}

char *brume_form_settings(const brume_form *form, const json_t *asked, brume_error *error) {
    bool valid = !asked || json_is_object(asked) ||
                 brume_fail(error, BRUME_ERROR_ARGUMENT, "the settings must be an object");
    json_t *result = json_object(), *value;
    const char *name;
    json_object_foreach((json_t *)asked, name, value) {
        valid = valid && add_setting(form, name, value, result, error);
    }
    if (form->setting_groups & BRUME_SETTINGS_PICTURE)
        complete_picture(result);
    if (form->setting_groups & BRUME_SETTINGS_BLOCKS)
        json_object_set_new(result, "family", json_string(strrchr(form->name, '-') + 1));
    char *text = valid ? dump(result) : NULL;
    json_decref(result);
    return text;
}
