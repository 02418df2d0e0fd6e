/* New lights, smoke and surroundings, made to suit the spot that the camera looks at. */
#include "viewer/editor/editor.h"

#include "viewer/tree.h"

#include <math.h>

typedef struct new_spot {
    brume_dvec3 position; /* on a surface, if there is one */
    brume_dvec3 to_camera;
    double size_m; /* of something that is seen well there */
    double lux;    /* about what lights the picture now */
    double seconds;
    bool is_on_cpu;
} new_spot;

typedef struct preset {
    const char *kind, *list, *text;
    void (*adapt)(json_t *entry, const new_spot *spot);
} preset;

static void set_number(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, json_real(viewer_round(number, 2)));
}

static void set_position(json_t *entry, const new_spot *spot, brume_dvec3 offset) {
    const brume_dvec3 position =
        viewer_round_vector(brume_dvec3_add(spot->position, offset), 10 * spot->size_m);
    json_object_set_new(entry, "position", brume_json_vector(position.raw));
}

/* The preset's lengths are in units of the spot's size. */
static void adapt_lamp(json_t *lamp, const new_spot *spot) {
    static const char *const lengths[] = {"radius", "width", "height", "length"};
    const double height_m = 0.7 * spot->size_m, brightness = 3;
    /* Straight above the spot might be inside a wall. */
    set_position(lamp, spot,
                 brume_dvec3_add((brume_dvec3){{0, height_m, 0}},
                                 brume_dvec3_scale(spot->to_camera, height_m / 2)));
    set_number(lamp, "intensity", brightness * spot->lux * height_m * height_m);
    for (size_t index = 0; index < BRUME_COUNT(lengths); index++)
        if (json_object_get(lamp, lengths[index]))
            set_number(lamp, lengths[index],
                       brume_json_number(lamp, lengths[index]) * spot->size_m);
}

static void adapt_sun(json_t *sun, const new_spot *spot) {
    set_number(sun, "intensity", fmin(2 * spot->lux, 128000));
}

static void adapt_fluid(json_t *volume, const new_spot *spot) {
    const double preset_height_m = 4;
    set_position(volume, spot, (brume_dvec3){0});
    set_number(volume, "scale", 1.25 * spot->size_m / preset_height_m);
    json_object_set_new(volume, "start", json_real(floor(100 * spot->seconds) / 100));
    set_number(json_object_get(volume, "fluid"), "resolution", spot->is_on_cpu ? 32 : 96);
}

static void adapt_fog(json_t *fog, const new_spot *spot) {
    set_number(fog, "density", 0.08 / spot->size_m);
}

static void adapt_water(json_t *water, const new_spot *spot) {
    set_number(water, "wave_height", fmin(0.03 * spot->size_m, 1));
}

#define FLUID(name, physics, emitter)                                                              \
    "{\"name\": \"" name                                                                           \
    "\", \"fluid\": {\"bounds\": {\"min\": [-1.5, 0, -1.5], \"max\": [1.5, 4, "                    \
    "1.5]}, " physics ", \"emitters\": [{\"position\": [0, 0.3, 0], " emitter "}]}}"

static const preset presets[] = {
    {"point", "lights", "{\"type\": \"point\", \"color\": [1, 0.8, 0.6], \"radius\": 0.03}",
     adapt_lamp},
    {"spot", "lights", "{\"type\": \"spot\", \"inner_angle\": 20, \"outer_angle\": 35}",
     adapt_lamp},
    {"rectangle", "lights", "{\"type\": \"rectangle\", \"width\": 0.4, \"height\": 0.4}",
     adapt_lamp},
    {"tube", "lights", "{\"type\": \"tube\", \"length\": 0.6, \"radius\": 0.01}", adapt_lamp},
    {"sun", "lights", "{\"type\": \"sun\", \"direction\": [-1, -1.2, -0.6]}", adapt_sun},
    {"smoke", "volumes", FLUID("smoke", "\"fading\": 0.3", "\"radius\": 0.25, \"heat\": 1.5"),
     adapt_fluid},
    {"fire", "volumes", FLUID("fire", "\"fading\": 0.6", "\"radius\": 0.3, \"fuel\": 1"),
     adapt_fluid},
    {"fog", "fog", "{\"anisotropy\": 0.4}", adapt_fog},
    {"water", "water", "{\"preset\": \"ocean\"}", adapt_water},
};

/* A scene's first light ends the daylight that it got for having none. */
static json_t *keep_daylight(json_t *scene, const new_spot *spot) {
    const double least_daylight_lux = 3000;
    json_t *copy = json_copy(scene);
    if (!viewer_entry_count(scene, "lights") && !viewer_entry_count(scene, "sky") &&
        spot->lux > least_daylight_lux)
        json_object_set_new(copy, "sky",
                            json_pack("{ss sf}", "type", "atmosphere", "aerial_perspective", 0.0));
    return copy;
}

static void add(viewer_editor *editor, const preset *chosen, const new_spot *spot) {
    json_t *entry = json_loads(chosen->text, JSON_DECODE_INT_AS_REAL, NULL);
    chosen->adapt(entry, spot);
    json_t *scene = strcmp(chosen->list, "lights") == 0 && !editor->desc->is_populated
                        ? keep_daylight(editor->scene, spot)
                        : json_copy(editor->scene);
    if (strcmp(chosen->list, "water") == 0) {
        json_object_set_new(scene, chosen->list, entry);
    } else {
        json_t *before = scene;
        scene = viewer_tree_with_entry(before, chosen->list,
                                       viewer_entry_count(before, chosen->list), entry);
        json_decref(before);
    }
    viewer_editor_apply(editor, (viewer_change){.scene = scene, .list = chosen->list});
}

void viewer_editor_create(viewer_editor *editor, const json_t *command) {
    const char *kind = brume_json_text(command, "kind");
    const new_spot spot = {.position = viewer_read_vector(json_object_get(command, "position")),
                           .to_camera = viewer_read_vector(json_object_get(command, "to_camera")),
                           .size_m = brume_json_number(command, "size"),
                           .lux = brume_json_number(command, "lux"),
                           .seconds = brume_json_number(command, "time"),
                           .is_on_cpu = json_is_true(json_object_get(command, "is_on_cpu"))};
    for (const preset *chosen = presets; chosen < presets + BRUME_COUNT(presets); chosen++)
        if (strcmp(chosen->kind, kind) == 0) {
            add(editor, chosen, &spot);
            return;
        }
    viewer_say(editor->board, BRUME_LOG_ERROR, "there is no \"%.100s\" to create", kind);
}
