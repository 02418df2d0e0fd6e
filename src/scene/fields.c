#include "scene/fields.h"

#include "base/memory.h"

typedef enum shape {
    SHAPE_NUMBER,
    SHAPE_VECTOR,
    SHAPE_DIRECTION, /* a vector that is not zero */
    SHAPE_ONE_OR_THREE,
} shape;

typedef struct field_row {
    const char *key;
    const brume_range *range;
    brume_field field;
    shape shape;
} field_row;

static const brume_range field_of_view = {0, 180, true, "above 0 and below 180"};

static const field_row rows[] = {
    {"position", &brume_any_number, BRUME_FIELD_POSITION, SHAPE_VECTOR},
    {"rotation", &brume_any_number, BRUME_FIELD_ROTATION, SHAPE_VECTOR},
    {"scale", &brume_any_number, BRUME_FIELD_SCALE, SHAPE_ONE_OR_THREE},
    {"direction", &brume_any_number, BRUME_FIELD_DIRECTION, SHAPE_DIRECTION},
    {"target", &brume_any_number, BRUME_FIELD_TARGET, SHAPE_VECTOR},
    {"up", &brume_any_number, BRUME_FIELD_UP, SHAPE_DIRECTION},
    {"fov", &field_of_view, BRUME_FIELD_FOV, SHAPE_NUMBER},
    {"color", &brume_not_negative, BRUME_FIELD_COLOR, SHAPE_ONE_OR_THREE},
    {"intensity", &brume_not_negative, BRUME_FIELD_INTENSITY, SHAPE_NUMBER},
    {"density", &brume_not_negative, BRUME_FIELD_DENSITY, SHAPE_NUMBER},
    {"albedo", &brume_zero_to_one, BRUME_FIELD_ALBEDO, SHAPE_ONE_OR_THREE},
};

static bool read_row(brume_node object, const field_row *row, double *numbers) {
    brume_node value = brume_node_key(object, row->key);
    if (!value.json)
        return false;
    if (row->shape == SHAPE_NUMBER)
        *numbers = brume_node_number(value, row->range);
    else
        brume_node_vector(value, row->range, row->shape == SHAPE_ONE_OR_THREE, numbers);
    if (row->shape == SHAPE_DIRECTION && numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0)
        brume_node_fail(value, BRUME_ERROR_CORRUPT, "a direction cannot be zero");
    return true;
}

uint32_t brume_scene_read_field(brume_node object, brume_field field, double *numbers) {
    const field_row *row = rows;
    while (row->field != field)
        row++;
    return read_row(object, row, numbers) ? field : 0;
}

void brume_scene_read_bounds(brume_node node, double min[3], double max[3]) {
    if (!brume_node_has_only(node, BRUME_NAMES("min", "max")))
        return;
    brume_node_vector(brume_node_require(brume_node_key(node, "min")), &brume_any_number, false,
                      min);
    brume_node_vector(brume_node_require(brume_node_key(node, "max")), &brume_any_number, false,
                      max);
    for (int axis = 0; axis < 3; axis++)
        if (min[axis] >= max[axis])
            brume_node_fail(node, BRUME_ERROR_CORRUPT, "max must be above min on every axis");
}

static void check_keyframes(brume_node keyframes, uint32_t fields) {
    const char *keys[BRUME_COUNT(rows) + 2] = {"time"};
    size_t key_count = 1;
    for (size_t index = 0; index < BRUME_COUNT(rows); index++)
        if (fields & rows[index].field)
            keys[key_count++] = rows[index].key;

    double previous_seconds = 0;
    for (size_t index = 0; index < brume_node_length(keyframes); index++) {
        brume_node keyframe = brume_node_item(keyframes, index);
        if (!brume_node_has_only(keyframe, keys))
            return;
        brume_node time = brume_node_require(brume_node_key(keyframe, "time"));
        double seconds = brume_node_number(time, &brume_any_number);
        if (index > 0 && seconds <= previous_seconds)
            brume_node_fail(time, BRUME_ERROR_CORRUPT, "times must rise, but %g follows %g",
                            seconds, previous_seconds);
        previous_seconds = seconds;
    }
}

static void add_track(brume_world *world, brume_id id, brume_node keyframes, const field_row *row,
                      brume_track_desc track) {
    size_t count = brume_node_length(keyframes), width = row->shape == SHAPE_NUMBER ? 1 : 3;
    double *times = brume_allocate(count, sizeof *times);
    double *values = brume_allocate(count, width * sizeof *values);
    for (size_t index = 0; index < count; index++) {
        brume_node keyframe = brume_node_item(keyframes, index);
        if (read_row(keyframe, row, &values[track.key_count * width]))
            times[track.key_count++] =
                brume_node_number(brume_node_key(keyframe, "time"), &brume_any_number);
    }
    track.field = row->field;
    track.times = times;
    track.values = values;
    brume_error cause;
    if (track.key_count && brume_node_ok(keyframes) &&
        !brume_world_animate(world, id, &track, &cause))
        brume_node_fail(keyframes, cause.code, "%s", cause.message);
    free(times);
    free(values);
}

void brume_scene_animate(brume_world *world, brume_id id, brume_node object, uint32_t fields) {
    brume_node keyframes = brume_node_key(object, "keyframes");
    check_keyframes(keyframes, fields);
    brume_track_desc track = {
        .curve = brume_node_choice(brume_node_key(object, "interpolation"),
                                   BRUME_NAMES("linear", "smooth", "step")),
        .loop = brume_node_switch(brume_node_key(object, "repeat"), false),
    };
    for (size_t index = 0; keyframes.json && index < BRUME_COUNT(rows); index++)
        if (fields & rows[index].field)
            add_track(world, id, keyframes, &rows[index], track);
}
