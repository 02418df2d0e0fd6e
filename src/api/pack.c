/* Writing packed volumes. */
#include "api/arguments.h"
#include "base/file.h"
#include "world/sources.h"

static bool pack(brume_context *context, const brume_pack_desc *desc) {
    brume_error *error = &context->error;
    if (!BRUME_REQUIRE(context, desc->input_path) || !BRUME_REQUIRE(context, desc->output_path))
        return false;
    if (!brume_path_has_extension(desc->output_path, ".bvol"))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: a packed volume's name must end in .bvol", desc->output_path);
    if (brume_path_has_extension(desc->input_path, ".bvol"))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s: it is packed already",
                          desc->input_path);
    const brume_volume_source source = {.path = desc->input_path,
                                        .grid_name = desc->grid_name,
                                        .bits = desc->bits,
                                        .fps = desc->fps};
    brume_fetch *fetch =
        brume_fetch_volume(brume_world_store(context->world), &source, &context->log, error);
    brume_bytes bytes;
    const bool packed = fetch && brume_fetch_result(fetch, true, &bytes, error) == BRUME_OK &&
                        brume_file_write(desc->output_path, bytes, error);
    brume_fetch_release(fetch);
    return packed;
}

brume_result brume_pack(brume_context *context, const brume_pack_desc *desc) {
    brume_pack_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, desc, &whole) && pack(context, &whole));
}
