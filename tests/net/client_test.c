/* The renderer's side of the content service. */
#include "fixture.h"

#include "base/file.h"
#include "format/model.h"
#include "forms/fixture.h"
#include "support/vdb_writer.h"
#include "world/sources.h"

#include <math.h>
#include <unistd.h>

static test_path save_surface(uint32_t side) {
    const brume_image picture = paint_surface(side, side);
    const test_path path = save_picture("surface.png", &picture);
    free(picture.rgba);
    return path;
}

/* Three files. Its texture is large enough to come in several pieces. */
static test_path save_model(void) {
    save_surface(256);
    gltf_writer gltf = gltf_begin();
    gltf_set(&gltf,
             "{'images': [{'uri': 'surface.png'}], 'textures': [{'source': 0}],"
             " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]}");
    gltf_add(&gltf, "nodes", "{'mesh': %d}", gltf_add_cube(&gltf, 0));
    return gltf_save(&gltf, "crate.gltf");
}

static double puff(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_length(point) / 6, 0);
}

static test_path save_sequence_with_a_gap(void) {
    static const char *const names[] = {"puff_007.vdb", "puff_008.vdb", "puff_011.vdb"};
    for (int index = 0; index < 3; index++)
        VDB_WRITE(scratch_path(names[index]).text,
                  {"density", .first = {-6, -6, -6}, .last = {6, 6, index}, .field = puff});
    return scratch_path("puff_###.vdb");
}

static test_path publish(test_path path, const char *route) {
    const test_path url = url_of(route);
    create_context();
    MUST(brume_publish(
        context, SIZED(publish_desc, .url = url.text, .token = TOKEN, .path = path.text), NULL));
    brume_context_destroy(context);
    return url;
}

static brume_fetch *start(brume_kind kind, brume_origin origin) {
    brume_store *store = brume_world_store(context->world);
    if (kind == BRUME_KIND_GRID)
        return brume_fetch_volume(
            store, &(brume_volume_source){origin.path, "density", 8, .url = origin.url}, NULL,
            &(brume_error){0});
    return kind == BRUME_KIND_MODEL ? brume_fetch_model(store, origin)
           : kind == BRUME_KIND_SKY ? brume_fetch_sky(store, origin)
                                    : brume_fetch_texture(store, origin, BRUME_TEXTURE_DATA);
}

static brume_hash finish(brume_fetch *fetch) {
    brume_bytes bytes;
    brume_error error;
    assert_succeeds(brume_fetch_result(fetch, true, &bytes, &error) == BRUME_OK, error);
    assert_true(bytes.size > 0);
    const brume_hash hash = brume_hash_bytes(bytes);
    brume_fetch_release(fetch);
    return hash;
}

static void attach(brume_net_desc desc) {
    desc.struct_size = sizeof desc;
    desc.patience_seconds = desc.patience_seconds > 0 ? desc.patience_seconds : 1000;
    MUST(brume_net_attach(create_context(), &desc));
}

static brume_hash fetch_anew(brume_kind kind, brume_origin origin, brume_net_desc desc,
                             uint32_t own_transcodes) {
    attach(desc);
    const brume_hash hash = finish(start(kind, origin));
    assert_int_equal(transcode_count(context), own_transcodes);
    brume_context_destroy(context);
    return hash;
}

static void check_same_everywhere(brume_kind kind, test_path path) {
    const brume_hash local =
        fetch_anew(kind, (brume_origin){.path = path.text}, (brume_net_desc){0}, 1);
    for (int has_no_workers = 0; has_no_workers < 2; has_no_workers++) {
        start_service((brume_service_desc){.has_no_workers = has_no_workers});
        const test_path url = publish(path, "/v1/assets/thing");
        const brume_hash remote =
            fetch_anew(kind, (brume_origin){.url = url.text},
                       (brume_net_desc){.transcodes_at_once = has_no_workers}, has_no_workers);
        assert_true(brume_hash_equal(local, remote));
        assert_int_equal(service->metrics.counters[BRUME_COUNTER_JOBS_QUEUED], 1);
        stop_service(NULL);
    }
}

static void local_and_remote_transcodes_are_the_same_bytes(void **state) {
    (void)state;
    check_same_everywhere(BRUME_KIND_MODEL, save_model());
    check_same_everywhere(BRUME_KIND_TEXTURE, save_surface(48));
    check_same_everywhere(BRUME_KIND_GRID, save_sequence_with_a_gap());
    check_same_everywhere(
        BRUME_KIND_SKY,
        save_text("sky.hdr", "#?RADIANCE\n\n-Y 1 +X 2\n\200\200\200\201\200\200\200\201"));
}

static void real_files_are_the_same_bytes_too(void **state) {
    (void)state;
    skip_if_sanitized();
    check_same_everywhere(BRUME_KIND_MODEL, shared_path("data/gltf/Fox.glb"));
    check_same_everywhere(BRUME_KIND_MODEL,
                          shared_path("data/gltf/CesiumMilkTruck-Draco/CesiumMilkTruck.gltf"));
    check_same_everywhere(BRUME_KIND_GRID, shared_path("data/vdb/smoke.vdb"));
    check_same_everywhere(BRUME_KIND_SKY, shared_path("data/sky/sunrise_1k.exr"));
}

static void patience_runs_out(void **state) {
    (void)state;
    start_service((brume_service_desc){.has_no_workers = true});
    const test_path url = publish(save_surface(16), "/v1/assets/wall");
    fetch_anew(BRUME_KIND_TEXTURE, (brume_origin){.url = url.text},
               (brume_net_desc){.patience_seconds = 0.2}, 1);
}

static uint32_t preview_texture_width(const char *url) {
    brume_fetch *fetch = brume_fetch_model_preview(brume_world_store(context->world), url);
    brume_reader reader = {0};
    brume_model_data model = {0};
    brume_error error;
    assert_succeeds(brume_fetch_result(fetch, true, &reader.bytes, &error) == BRUME_OK &&
                        (!reader.bytes.size || brume_model_decode(&reader, &model, &error)),
                    error);
    const uint32_t width = model.texture_count ? model.textures[0].width : 0;
    brume_model_free(&model);
    brume_fetch_release(fetch);
    return width;
}

static void a_coarse_model_comes_first(void **state) {
    (void)state;
    start_service((brume_service_desc){0});
    const test_path url = publish(save_model(), "/v1/assets/crate");
    fetch_anew(BRUME_KIND_MODEL, (brume_origin){.url = url.text}, (brume_net_desc){0}, 0);
    attach((brume_net_desc){0});
    assert_in_range(preview_texture_width(url.text), 1, 128);
    finish(start(BRUME_KIND_MODEL, (brume_origin){.url = url.text}));
    assert_int_equal(preview_texture_width(url.text), 0);
    brume_context_destroy(context);
}

static void the_source_shows_while_its_form_is_queued(void **state) {
    (void)state;
    start_service((brume_service_desc){.has_no_workers = true});
    const test_path url = publish(save_model(), "/v1/assets/crate");
    attach((brume_net_desc){0});
    brume_model model;
    brume_instance instance;
    brume_extent extent = {.struct_size = sizeof extent};
    MUST(brume_model_create(context, SIZED(model_desc, .asset = url.text), &model));
    MUST(brume_instance_create(context, SIZED(instance_desc, .model = model), &instance));
    while (brume_object_poll(context, model.id) == BRUME_PENDING)
        usleep(1000);
    MUST(brume_object_measure(context, instance.id, &extent));
    assert_near(extent.max[0], 1, 1e-3);
    assert_int_equal(transcode_count(context), 1);
    brume_context_destroy(context);
}

static void it_goes_on_while_the_service_is_away(void **state) {
    (void)state;
    start_service((brume_service_desc){0});
    const test_path path = save_surface(16), url = publish(path, "/v1/assets/wall");
    attach((brume_net_desc){0});
    const brume_hash remote = finish(start(BRUME_KIND_TEXTURE, (brume_origin){.url = url.text}));
    stop_service(NULL);
    assert_true(brume_hash_equal(finish(start(BRUME_KIND_TEXTURE, (brume_origin){.url = url.text})),
                                 remote));
    assert_contains(messages.text, "the store's copy stands in");
    brume_model model;
    MUST(brume_model_create(context, SIZED(model_desc, .asset = url.text), &model));
    REFUSED(brume_object_wait(context, model.id), BRUME_ERROR_NETWORK, url.text);
    brume_context_destroy(context);
    assert_true(brume_hash_equal(
        fetch_anew(BRUME_KIND_TEXTURE, (brume_origin){path.text, url.text}, (brume_net_desc){0}, 1),
        remote));
    assert_contains(messages.text, "surface.png stands in");
}

static void wrong_bytes_are_never_used(void **state) {
    (void)state;
    start_service((brume_service_desc){0});
    const test_path url = publish(save_surface(16), "/v1/assets/wall");
    const brume_hash hash =
        fetch_anew(BRUME_KIND_TEXTURE, (brume_origin){.url = url.text}, (brume_net_desc){0}, 0);
    brume_error error;
    assert_succeeds(brume_disk_write(&service->disk,
                                     brume_shelf_name(BRUME_SHELF_DISPOSABLE, hash).text,
                                     BRUME_BYTES("something else"), &error),
                    error);
    attach((brume_net_desc){0});
    brume_texture texture;
    MUST(brume_texture_create(
        context, SIZED(texture_desc, .asset = url.text, .texels = BRUME_TEXELS_DATA), &texture));
    REFUSED(brume_object_wait(context, texture.id), BRUME_ERROR_NETWORK, "does not have the hash");
    brume_context_destroy(context);
}

static void refusals_name_the_asset_and_the_cause(void **state) {
    (void)state;
    start_service((brume_service_desc){.is_private = true});
    const test_path absent = url_of("/v1/assets/absent/1"), path = save_surface(16);
    brume_model model;
    MUST(brume_model_create(create_context(), SIZED(model_desc, .asset = absent.text), &model));
    REFUSED(brume_object_wait(context, model.id), BRUME_ERROR_UNSUPPORTED, "brume_net_attach");
    REFUSED(brume_publish(
                context, SIZED(publish_desc, .url = url_of("/v1/assets/a").text, .path = path.text),
                NULL),
            BRUME_ERROR_SERVICE, "401");
    brume_context_destroy(context);
    /* The token is for the client's own service, and this one has another name. */
    const char *const services[] = {"http://127.0.0.1", service_url}, *const causes[] = {
                                                                          "401", "no version 1"};
    for (int index = 0; index < 2; index++) {
        attach((brume_net_desc){.service = services[index], .token = TOKEN});
        MUST(brume_model_create(context, SIZED(model_desc, .asset = absent.text), &model));
        REFUSED(brume_object_wait(context, model.id), BRUME_ERROR_SERVICE, causes[index]);
        brume_context_destroy(context);
    }
}

/* Gives a hash of the level and the field that it draws. */
static brume_hash view_group(brume_net_desc desc, uint32_t own_transcodes) {
    attach(desc);
    add_group("row", 8, (brume_material){0});
    brume_viewer viewer = {
        .camera = {brume_affine_identity(), .fx = 1000, .fy = 1000, .cx = 500, .cy = 500},
        .waits = true,
        .wants_occluders = true,
        .width = 1000,
        .height = 1000,
        .budget = {1000000, 1 << 30, 1}};
    viewer.camera.world_from_camera.rows[2][3] = 2000;
    brume_world_set_viewer(context->world, &viewer);
    brume_error error;
    const brume_snapshot *snapshot = brume_world_snapshot(context->world, &error);
    assert_true(snapshot && snapshot->placement_count == 1 && snapshot->field_count > 0);
    const brume_hash hash = snapshot->meshes[snapshot->placements->mesh].data->hash;
    assert_int_equal(transcode_count(context), own_transcodes);
    brume_context_destroy(context);
    return hash;
}

static void aggregates_and_fields_are_built_once_for_all(void **state) {
    (void)state;
    start_service((brume_service_desc){0});
    const brume_hash alone = view_group((brume_net_desc){.service = service_url}, 2);
    assert_true(brume_hash_equal(
        view_group((brume_net_desc){.service = service_url, .token = TOKEN}, 0), alone));
    const uint64_t received_bytes = service->metrics.counters[BRUME_COUNTER_BYTES_RECEIVED];
    assert_true(brume_hash_equal(view_group((brume_net_desc){.service = service_url}, 0), alone));
    view_group((brume_net_desc){.service = service_url, .token = TOKEN}, 0);
    assert_int_equal(service->metrics.counters[BRUME_COUNTER_BYTES_RECEIVED], received_bytes);
    assert_int_equal(service->metrics.counters[BRUME_COUNTER_JOBS_RUN], 2);
    stop_service(NULL);
    view_group((brume_net_desc){.service = service_url, .token = TOKEN}, 2);
}

static void content_made_in_play_is_built_here_and_there(void **state) {
    (void)state;
    start_service((brume_service_desc){.has_no_workers = true});
    view_group((brume_net_desc){.service = service_url, .token = TOKEN, .transcodes_at_once = true},
               2);
    assert_int_equal(service->metrics.counters[BRUME_COUNTER_JOBS_QUEUED], 2);
}

#define SERVICE_TEST(function) cmocka_unit_test_teardown(function, stop_service)

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(local_and_remote_transcodes_are_the_same_bytes),
        SERVICE_TEST(real_files_are_the_same_bytes_too),
        SERVICE_TEST(patience_runs_out),
        SERVICE_TEST(a_coarse_model_comes_first),
        SERVICE_TEST(the_source_shows_while_its_form_is_queued),
        SERVICE_TEST(it_goes_on_while_the_service_is_away),
        SERVICE_TEST(wrong_bytes_are_never_used),
        SERVICE_TEST(refusals_name_the_asset_and_the_cause),
        SERVICE_TEST(aggregates_and_fields_are_built_once_for_all),
        SERVICE_TEST(content_made_in_play_is_built_here_and_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
