#include "fuzz/stage.h"

#include "base/file.h"
#include "fuzz/samples.h"
#include "store/resolve.h"
#include "support/transcoding.h"

#include <sys/mman.h>

typedef struct sample_store {
    brume_remote remote;
    fuzz_blob_function *find_blob;
} sample_store;

static struct { brume_writer still, moving, lit, texture, sky, volume; } samples;

const char *fuzz_stage_prepare(void) {
    static test_path scene_path;
    if (scene_path.text[0])
        return scene_path.text;
    samples.still = fuzz_sample_model(0);
    samples.moving = fuzz_sample_model(1);
    samples.lit = fuzz_sample_model(2);
    samples.texture = fuzz_sample_texture();
    samples.sky = fuzz_sample_sky();
    samples.volume = fuzz_sample_volume(BRUME_CHANNEL_FLAME, 4, 10);
    static const char *const names[] = {"crate.obj", "arm.glb",    "lamps.gltf", "hill.png",
                                        "dusk.hdr",  "puff_1.vdb", "puff_3.vdb"};
    for (size_t index = 0; index < BRUME_COUNT(names); index++)
        save_text(names[index], "A sample stands in for this.");
    save_bytes("fire.bvol", brume_writer_bytes(&samples.volume));
    const brume_writer scene =
        load_bytes(BRUME_SOURCE_FOLDER "/tests/compatibility/0.1/scene.json");
    scene_path = save_bytes("scene.json", brume_writer_bytes(&scene));
    free(scene.items);
    return scene_path.text;
}

static const brume_writer *choose_sample(const char *transcoder, const char *path) {
    if (strcmp(transcoder, "texture") == 0)
        return &samples.texture;
    if (strcmp(transcoder, "sky") == 0)
        return &samples.sky;
    if (strcmp(transcoder, "volume") == 0)
        return &samples.volume;
    return brume_path_has_extension(path, ".glb")    ? &samples.moving
           : brume_path_has_extension(path, ".gltf") ? &samples.lit
                                                     : &samples.still;
}

/* The store unmaps an entry when it is done with it. Only shared pages survive being given back. */
static brume_entry make_entry(const brume_writer *bytes) {
    void *data =
        mmap(NULL, bytes->count + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (bytes->count)
        memcpy(data, bytes->items, bytes->count);
    return (brume_entry){.payload = {data, bytes->count}, .mapped_bytes = bytes->count + 1};
}

static bool resolve(brume_remote *remote, brume_resolver *resolver, brume_process *process,
                    brume_request *request, brume_error *error) {
    (void)resolver, (void)process;
    if (request->paths.count) {
        request->entry = make_entry(choose_sample(request->transcoder, request->paths.items[0]));
        return true;
    }
    fuzz_blob_function *find_blob = ((sample_store *)remote)->find_blob;
    brume_hash blob;
    brume_writer bytes = {0};
    if (!find_blob || !request->url ||
        !brume_hash_from_text(brume_path_name(request->url), &blob) || !find_blob(blob, &bytes))
        return brume_fail(error, BRUME_ERROR_SERVICE, "there is no sample of it");
    request->entry = make_entry(&bytes);
    free(bytes.items);
    return true;
}

static void close_store(brume_remote *remote) {
    free(remote);
}

void fuzz_stage_attach(brume_world *world, fuzz_blob_function *find_blob) {
    const sample_store store = {{resolve, close_store}, find_blob};
    assert_true(brume_world_adopt_remote(world, brume_duplicate(&store, 1, sizeof store)));
}

brume_world *fuzz_stage_create(brume_option_values *options, fuzz_blob_function *find_blob) {
    static const brume_log silence;
    brume_option_reset(options);
    brume_world *world = brume_world_create(&(brume_world_desc){
        .store_folder = scratch_path("store").text, .options = options, .log = &silence});
    fuzz_stage_attach(world, find_blob);
    return world;
}

bool fuzz_stage_look(brume_world *world, double seconds, brume_error *error) {
    brume_viewer viewer = {.fire_lamp_count = 2,
                           .wants_occluders = true,
                           .width = 64,
                           .height = 36,
                           .budget = {1000, 1 << 20, 1}};
    if (!brume_world_set_time(world, seconds, error) ||
        !brume_world_resolve_camera(world, (brume_camera){0}, viewer.width, viewer.height,
                                    &viewer.camera, error))
        return false;
    brume_world_set_viewer(world, &viewer);
    const brume_snapshot *snapshot = brume_world_snapshot(world, error);
    for (uint32_t index = 0; snapshot && index < snapshot->placement_count; index++)
        assert_true(snapshot->placements[index].mesh < snapshot->mesh_count);
    return snapshot;
}

static brume_bytes shown_form;

static bool find_shown_form(brume_hash blob, brume_writer *bytes) {
    (void)blob;
    brume_write_bytes(bytes, shown_form.data, shown_form.size);
    return true;
}

static bool add_model(brume_world *world, const char *url, brume_error *error) {
    brume_instance_desc desc = {0};
    return brume_world_add_model(world, &(brume_model_desc){.asset = url}, &desc.model, error) &&
           brume_world_add_instance(world, &desc, &(brume_instance){0}, error);
}

static bool add_volume(brume_world *world, const char *url, brume_error *error) {
    brume_volume_desc desc = {.loop = true, .speed = 0.5, .fire = BRUME_FIRE_DENSITY};
    return brume_world_add_grid(world, &(brume_grid_desc){.asset = url}, &desc.grid, error) &&
           brume_world_add_volume(world, &desc, &(brume_volume){0}, error);
}

bool fuzz_stage_show(brume_kind kind, brume_bytes form, brume_error *error) {
    const brume_hash_text url = brume_hash_to_text((brume_hash){0});
    const brume_transmittance_desc line = {.from = {-9, 1.5, 1.5}, .to = {99, 2, 2}};
    brume_option_values options;
    brume_world *world = fuzz_stage_create(&options, find_shown_form);
    shown_form = form;
    const bool is_shown =
        (kind == BRUME_KIND_MODEL ? add_model : add_volume)(world, url.text, error) &&
        brume_world_wait(world, error) && fuzz_stage_look(world, 0.1, error) &&
        brume_world_transmittance(world, &line, &(double){0}, error);
    brume_world_destroy(world);
    return is_shown;
}

bool fuzz_may_stray(brume_bytes text) {
    static const char *const signs[] = {"\"/", "\"\\", "..", "\\u002", "\\u005"};
    for (size_t index = 0; text.size && index < BRUME_COUNT(signs); index++)
        if (memmem(text.data, text.size, signs[index], strlen(signs[index])))
            return true;
    return false;
}
