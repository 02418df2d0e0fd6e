#include "world/sources.h"

#include "base/file.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

brume_kind brume_name_kind(const char *name) {
    static const char *const extensions[BRUME_KIND_COUNT][8] = {
        [BRUME_KIND_MODEL] = {".gltf", ".glb", ".obj", ".fbx", ".ply", ".stl"},
        [BRUME_KIND_TEXTURE] = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".gif"},
        [BRUME_KIND_GRID] = {".vdb", ".bvol"},
        [BRUME_KIND_SKY] = {".hdr", ".exr"},
    };
    for (brume_kind kind = 0; kind < BRUME_KIND_COUNT; kind++)
        for (const char *const *extension = extensions[kind]; *extension; extension++)
            if (brume_path_has_extension(name, *extension))
                return kind;
    return BRUME_KIND_ANY;
}

brume_kind brume_source_kind(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) ? BRUME_KIND_GRID
                                                               : brume_name_kind(path);
}

static brume_fetch *fetch_file(brume_store *store, const char *transcoder, brume_origin origin,
                               const char *settings_json) {
    const brume_fetch_desc desc = {.transcoder = transcoder,
                                   .paths = &origin.path,
                                   .path_count = origin.path != NULL,
                                   .settings_json = settings_json,
                                   .url = origin.url};
    return brume_store_fetch(store, &desc);
}

brume_fetch *brume_fetch_model(brume_store *store, brume_origin origin) {
    return fetch_file(store, "model", origin, NULL);
}

brume_fetch *brume_fetch_model_preview(brume_store *store, const char *url) {
    return brume_store_fetch(
        store, &(brume_fetch_desc){.transcoder = "model", .url = url, .is_preview = true});
}

brume_fetch *brume_fetch_blob(brume_store *store, const char *url, const char *label) {
    return brume_store_fetch(store,
                             &(brume_fetch_desc){.transcoder = "", .url = url, .label = label});
}

brume_fetch *brume_fetch_terrain(brume_store *store, const brume_terrain_desc *terrain) {
    json_t *settings =
        json_pack("{s:[ff], s:[ff], s:f, s:f}", "size_m", terrain->size_m[0], terrain->size_m[1],
                  "heights_m", terrain->heights_m[0], terrain->heights_m[1], "sea_floor_m",
                  terrain->sea_floor_m, "tolerance_m", terrain->tolerance_m);
    char *text = json_dumps(settings, JSON_COMPACT);
    const brume_fetch_desc desc = {
        .transcoder = "terrain",
        .paths = (const char *[]){terrain->path, terrain->color_path},
        .path_count = terrain->color_path ? 2 : 1,
        .settings_json = text,
    };
    brume_fetch *fetch = brume_store_fetch(store, &desc);
    free(text);
    json_decref(settings);
    return fetch;
}

brume_fetch *brume_fetch_sky(brume_store *store, brume_origin origin) {
    return fetch_file(store, "sky", origin, NULL);
}

brume_fetch *brume_fetch_texture(brume_store *store, brume_origin origin, brume_texture_kind kind) {
    char *settings = brume_format("{\"kind\": %d, \"alpha_is_coverage\": %s}", (int)kind,
                                  kind == BRUME_TEXTURE_COLOR ? "true" : "false");
    brume_fetch *fetch = fetch_file(store, "texture", origin, settings);
    free(settings);
    return fetch;
}

typedef char aggregate_settings_text[64];

static brume_derive_desc describe_aggregate(const brume_aggregate_source *source,
                                            aggregate_settings_text text) {
    snprintf(text, sizeof(aggregate_settings_text), "{\"keeps_hidden\": %s, \"triangles\": %u}",
             source->settings.keeps_hidden ? "true" : "false", source->settings.triangle_count);
    return (brume_derive_desc){"aggregate", source->descriptor->address, text, source->label};
}

brume_fetch *brume_look_up_aggregate(brume_store *store, const brume_aggregate_source *source,
                                     uint32_t piece) {
    aggregate_settings_text text;
    const brume_derive_desc desc = describe_aggregate(source, text);
    return brume_store_look_up(store, &desc, piece);
}

brume_fetch *brume_build_aggregate(brume_store *store, const brume_aggregate_source *source,
                                   const brume_group_assets *assets) {
    aggregate_settings_text text;
    const brume_derive_desc desc = describe_aggregate(source, text);
    brume_writer input = {0};
    brume_group_pack(source->descriptor, assets, BRUME_BAKED_TEXTURE_SIDE, &input);
    return brume_store_derive(store, &desc, input);
}

brume_fetch *brume_look_up_fields(brume_store *store, brume_hash address, const char *label) {
    return brume_store_look_up(store, &(brume_derive_desc){"field", address, NULL, label}, 0);
}

brume_fetch *brume_build_fields(brume_store *store, brume_hash address, const char *label,
                                brume_writer input) {
    return brume_store_derive(store, &(brume_derive_desc){"field", address, NULL, label}, input);
}

bool brume_volume_bits_check(uint32_t bits, brume_error *error) {
    return bits == 0 || bits == 2 || bits == 4 || bits == 8 ||
           brume_fail(error, BRUME_ERROR_ARGUMENT, "bits is %u, but must be 2, 4 or 8", bits);
}

void brume_volume_note_gaps(json_t *settings, const brume_sequence *files) {
    if (!files->count ||
        files->numbers[files->count - 1] - files->numbers[0] < (int64_t)files->count)
        return;
    json_t *numbers = json_array();
    for (size_t index = 0; index < files->count; index++)
        json_array_append_new(numbers, json_integer(files->numbers[index] - files->numbers[0]));
    json_object_set_new(settings, "numbers", numbers);
}

/* Defaults are left out, so that every way to ask for them finds the same result. Null if the
 * grid's name is not UTF-8. */
static char *volume_settings(const brume_volume_source *source, const brume_sequence *files) {
    json_t *settings = json_pack("{s:s*}", "grid", source->grid_name);
    if (source->bits)
        json_object_set_new(settings, "bits", json_integer(source->bits));
    if (source->fps != 0 && source->fps != 24)
        json_object_set_new(settings, "fps", json_real(source->fps));
    brume_volume_note_gaps(settings, files);
    char *text = json_dumps(settings, JSON_COMPACT);
    json_decref(settings);
    return text;
}

static bool check_source(const brume_volume_source *source, brume_error *error) {
    if (!(source->fps >= 0 && isfinite(source->fps)))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "fps is %g, but must be above 0",
                          source->fps);
    return brume_volume_bits_check(source->bits, error);
}

brume_fetch *brume_fetch_volume(brume_store *store, const brume_volume_source *source,
                                const brume_log *log, brume_error *error) {
    const char *name = brume_origin_name((brume_origin){source->path, source->url});
    brume_sequence files = {0};
    if (!check_source(source, error)) {
        brume_error_prefix(error, "%s", name);
        return NULL;
    }
    if (source->path && !brume_sequence_find(source->path, ".vdb", log, &files, error))
        return NULL;
    char *settings = volume_settings(source, &files);
    const brume_fetch_desc desc = {
        .transcoder = "volume",
        .paths = (const char *const *)files.paths,
        .path_count = files.count,
        .settings_json = settings,
        .label = name,
        .url = source->url,
    };
    brume_fetch *fetch = settings ? brume_store_fetch(store, &desc) : NULL;
    if (!fetch)
        brume_error_set(error, BRUME_ERROR_ARGUMENT, "%s: the grid's name is not UTF-8", name);
    free(settings);
    brume_sequence_free(&files);
    return fetch;
}
