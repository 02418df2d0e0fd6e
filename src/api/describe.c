/* Looking into files. */
#include "api/arguments.h"
#include "api/summary.h"
#include "base/file.h"
#include "world/sources.h"

static bool keep_summary(brume_context *context, const char *path, json_t *summary) {
    if (!summary)
        return brume_fail_within(&context->error, "%s", path);
    free(context->description);
    context->description = json_dumps(summary, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    json_decref(summary);
    return true;
}

static bool describe_packed(brume_context *context, const char *path) {
    brume_bvol bvol;
    const bool described = brume_bvol_open_file(path, &bvol, &context->error) &&
                           keep_summary(context, path, brume_summarize_bvol(&bvol));
    brume_bvol_close(&bvol);
    return described;
}

static bool describe_fetched(brume_context *context, const char *path, brume_fetch *fetch,
                             json_t *(*summarize)(brume_bytes, brume_error *)) {
    brume_bytes bytes;
    const bool described = fetch &&
                           brume_fetch_result(fetch, true, &bytes, &context->error) == BRUME_OK &&
                           keep_summary(context, path, summarize(bytes, &context->error));
    brume_fetch_release(fetch);
    return described;
}

static bool describe(brume_context *context, const char *path) {
    if (brume_path_has_extension(path, ".bvol"))
        return describe_packed(context, path);
    brume_store *store = brume_world_store(context->world);
    const brume_volume_source volume = {.path = path};
    const brume_origin origin = {.path = path};
    switch (brume_source_kind(path)) {
    case BRUME_KIND_MODEL:
        return describe_fetched(context, path, brume_fetch_model(store, origin),
                                brume_summarize_model);
    case BRUME_KIND_GRID:
        return describe_fetched(context, path,
                                brume_fetch_volume(store, &volume, &context->log, &context->error),
                                brume_summarize_volume);
    case BRUME_KIND_SKY:
        return describe_fetched(context, path, brume_fetch_sky(store, origin), brume_summarize_sky);
    case BRUME_KIND_TEXTURE:
        return describe_fetched(context, path,
                                brume_fetch_texture(store, origin, BRUME_TEXTURE_COLOR),
                                brume_summarize_texture);
    default:
        return brume_fail(&context->error, BRUME_ERROR_UNSUPPORTED,
                          "%s: its name is not that of a model, a volume, a sky or a texture",
                          path);
    }
}

brume_result brume_file_describe(brume_context *context, const char *path, const char **json) {
    const brume_result result =
        BRUME_CALL(context, BRUME_REQUIRE(context, path) && BRUME_REQUIRE(context, json) &&
                                describe(context, path));
    if (json)
        *json = result == BRUME_OK ? context->description : NULL;
    return result;
}
