/* Writing a model's levels of detail. */
#include "api/arguments.h"
#include "base/file.h"
#include "export/export.h"
#include "world/sources.h"

static bool check_names(const brume_slim_desc *desc, brume_error *error) {
    if (brume_source_kind(desc->input_path) != BRUME_KIND_MODEL)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "%s: its name is not that of a model",
                          desc->input_path);
    const bool is_file = brume_path_has_extension(desc->output_path, ".glb");
    if (desc->triangle_count && !is_file)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: one level's name must end in .glb",
                          desc->output_path);
    if (!desc->triangle_count && (is_file || !desc->output_path[0]))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "\"%s\" is not a folder's name, and one file needs a triangle_count",
                          desc->output_path);
    return true;
}

static bool slim(brume_context *context, const brume_slim_desc *desc) {
    if (!BRUME_REQUIRE(context, desc->input_path) || !BRUME_REQUIRE(context, desc->output_path) ||
        !check_names(desc, &context->error))
        return false;
    const brume_export_desc wanted = {desc->input_path, desc->output_path, desc->triangle_count,
                                      desc->keep_interiors, desc->compress};
    char *table = brume_export_model(brume_world_store(context->world), &context->log, &wanted,
                                     &context->error);
    free(context->description);
    context->description = table;
    return table != NULL;
}

brume_result brume_slim(brume_context *context, const brume_slim_desc *desc, const char **json) {
    brume_slim_desc whole;
    const brume_result result =
        BRUME_CALL(context, BRUME_READ(context, desc, &whole) && slim(context, &whole));
    if (json)
        *json = result == BRUME_OK ? context->description : NULL;
    return result;
}
