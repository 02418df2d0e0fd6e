/* An input is a scene file. The files that it names are samples. */
#include "scene/scene.h"
#include "fuzz/stage.h"
#include "fuzz/target.h"
#include "support/transcoding.h"

/* What the sample scene cannot hold beside what it has. */
static const char *const other_scenes[] = {
    "{'camera': {'type': 'orthographic', 'height': 4}, 'sky': {'file': 'dusk.hdr', 'rotation': 90},"
    " 'models': [{'file': 'arm.glb', 'animation': 0, 'slim': true, 'floats': true, 'units': 2}],"
    " 'water': {'absorption': [1, 1, 1], 'scattering': 0.1}, 'render': {'size': [16, 9]}}",
    "{'camera': {'fx': 500, 'fy': 400, 'cx': 9, 'cy': 9}, 'sky': {'color': [1, 2, 3]}, 'volumes':"
    " [{'file': 'puff_#.vdb', 'grid': 'soot', 'bits': 8, 'fit': 2, 'stand': true, 'fire': true,"
    " 'speed': 0.5, 'keyframes': [{'time': 0, 'rotation': [0, 0, 0], 'density': 1},"
    " {'time': 1, 'rotation': [0, 90, 0], 'scale': 2, 'albedo': 0.5}]}]}",
    "\xef\xbb\xbf{'$schema': 'a', 'models': [{'file': 'lamps.gltf'}], 'fog': {'density': 1}}",
};

static void prepare(fuzz_inputs *seeds) {
    const char *path = fuzz_stage_prepare();
    brume_array_push(seeds, load_bytes(path));
    for (size_t index = 0; index < BRUME_COUNT(other_scenes); index++)
        brume_array_push(seeds, fuzz_quote(other_scenes[index]));
    /* Each part by itself is quicker to read, and more of the changes then fall on it. */
    json_t *whole = json_load_file(path, 0, NULL), *value;
    const char *key;
    json_object_foreach(whole, key, value) {
        json_t *part = json_pack("{sO sO sO}", "groups", json_object_get(whole, "groups"), "models",
                                 json_object_get(whole, "models"), key, value);
        if (strcmp(key, "lights") != 0 && strcmp(key, "models") != 0)
            json_object_del(part, "models");
        char *text = json_dumps(part, JSON_COMPACT | JSON_REAL_PRECISION(6));
        brume_array_push(seeds, fuzz_quote(text));
        free(text);
        json_decref(part);
    }
    json_decref(whole);
}

static bool read_scene(brume_bytes input) {
    if (fuzz_may_stray(input))
        return false;
    const test_path path = save_bytes("input.json", input);
    brume_option_values options;
    brume_world *world = fuzz_stage_create(&options, NULL);
    const brume_scene_inputs inputs = {.paths = &(const char *){path.text}, .path_count = 1};
    brume_error error = {0};
    const bool is_read = brume_scene_read(world, &inputs, &options, &(brume_log){0}, &error);
    const bool accepted =
        is_read && fuzz_stage_look(world, 0, &error) && fuzz_stage_look(world, 0.75, &error);
    brume_world_destroy(world);
    return fuzz_verdict(accepted, &error);
}

const fuzz_target fuzz_scene = {prepare, read_scene};
