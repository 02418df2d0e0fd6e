#include "export/export.h"

#include "base/file.h"
#include "export/folder.h"
#include "export/gltf/level.h"
#include "export/plan.h"

#include <inttypes.h>
#include <math.h>

typedef struct exporter {
    const brume_export_desc *desc;
    brume_store *store;
    const brume_log *log;
    brume_export_designs designs;
    brume_export_plan plan;
    char *table;
} exporter;

typedef struct level_tally {
    uint64_t triangle_count;
    double error;
    size_t missing_count, frozen_count; /* of copies: left out, and shown without their morphs */
} level_tally;

static level_tally tally_level(const exporter *work, size_t level) {
    level_tally tally = {0};
    for (size_t index = 0; index < work->designs.count; index++) {
        const brume_export_design *design = &work->designs.items[index];
        const brume_export_choice *choice = &work->plan.levels.items[level][index];
        tally.triangle_count += brume_export_choice_triangles(choice);
        tally.error = fmax(tally.error, brume_export_choice_error(choice, design));
        tally.missing_count += design->copies.count - choice->copy_count;
        if (design->morphing && choice->mesh != design->morphing)
            tally.frozen_count += choice->copy_count;
    }
    return tally;
}

static void warn_of_losses(const exporter *work) {
    const char *input = work->desc->input_path;
    size_t frozen_before = 0;
    for (size_t level = 0; level < work->plan.levels.count; level++) {
        const level_tally tally = tally_level(work, level);
        if (tally.missing_count)
            brume_log_print(
                work->log, BRUME_LOG_WARNING,
                "%s: %zu of its %zu groups are left out, to stay within %" PRIu64 " triangles",
                input, tally.missing_count, work->designs.copy_count, work->desc->triangle_count);
        if (tally.frozen_count > frozen_before)
            brume_log_print(work->log, BRUME_LOG_WARNING,
                            "%s: at %" PRIu64 " triangles, %zu of its meshes lose their morph "
                            "targets and keep their rest shape",
                            input, tally.triangle_count, tally.frozen_count);
        frozen_before = tally.frozen_count;
    }
}

static char *tabulate(const exporter *work, const brume_writer *files) {
    json_t *levels = json_array();
    for (size_t level = 0; level < work->plan.levels.count; level++) {
        const level_tally tally = tally_level(work, level);
        json_t *name = work->desc->triangle_count
                           ? json_string(brume_path_name(work->desc->output_path))
                           : json_string(brume_export_level_name(level).text);
        json_array_append_new(levels, json_pack("{s:o? s:I s:I s:o?}", "file", name, "triangles",
                                                (json_int_t)tally.triangle_count, "bytes",
                                                (json_int_t)files[level].count, "error",
                                                json_real(tally.error)));
    }
    json_t *table = json_pack("{s:{s:I s:I s:I} s:o}", "source", "triangles",
                              (json_int_t)work->designs.layout->triangle_count, "groups",
                              (json_int_t)work->designs.copy_count, "designs",
                              (json_int_t)work->designs.count, "levels", levels);
    char *text = json_dumps(table, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(table);
    return text;
}

/* All files are made before any is written, so a failure to make one changes nothing on disk. */
static bool write_levels(exporter *work, brume_error *error) {
    const brume_export_desc *desc = work->desc;
    const size_t count = work->plan.levels.count;
    brume_writer *files = brume_allocate(count, sizeof *files);
    brume_glb_pictures pictures = {0};
    bool succeeded = true;
    for (size_t level = 0; succeeded && level < count; level++) {
        const brume_glb_level_desc wanted = {&work->designs, work->plan.levels.items[level],
                                             &pictures, desc->compresses};
        succeeded = brume_glb_encode_level(&wanted, &files[level], error) ||
                    brume_fail_within(error, "%s", desc->output_path);
    }
    brume_glb_pictures_free(&pictures);
    if (succeeded) {
        warn_of_losses(work);
        work->table = tabulate(work, files);
        succeeded =
            desc->triangle_count
                ? brume_file_write(desc->output_path, brume_writer_bytes(files), error)
                : brume_export_folder_fill(desc->output_path, files, count, work->table, error);
    }
    for (size_t level = 0; level < count; level++)
        free(files[level].items);
    free(files);
    return succeeded;
}

static bool prepare_output(const exporter *work, brume_error *error) {
    const char *path = work->desc->output_path;
    return work->desc->triangle_count ? brume_export_file_check(work->store, path, error)
                                      : brume_export_folder_prepare(work->store, path, error);
}

static bool export_layout(exporter *work, const brume_layout *layout, brume_error *error) {
    const brume_export_desc *desc = work->desc;
    const brume_export_supplier supplier = {work->store, desc->input_path, desc->keeps_hidden};
    const bool succeeded = (brume_export_designs_find(layout, &work->designs, error) ||
                            brume_fail_within(error, "%s", desc->input_path)) &&
                           prepare_output(work, error) &&
                           brume_export_plan_make(&work->designs, &supplier, desc->triangle_count,
                                                  &work->plan, error) &&
                           write_levels(work, error);
    brume_export_plan_free(&work->plan);
    brume_export_designs_free(&work->designs);
    return succeeded;
}

static bool export_stored(exporter *work, brume_bytes bytes, brume_error *error) {
    brume_model_data model;
    if (!brume_model_decode(&(brume_reader){.bytes = bytes}, &model, error))
        return brume_fail_within(error, "%s", work->desc->input_path);
    brume_layout layout;
    bool succeeded = brume_layout_build(&model, &layout, error) ||
                     brume_fail_within(error, "%s", work->desc->input_path);
    if (succeeded) {
        succeeded = export_layout(work, &layout, error);
        brume_layout_free(&layout);
    }
    brume_model_free(&model);
    return succeeded;
}

char *brume_export_model(brume_store *store, const brume_log *log, const brume_export_desc *desc,
                         brume_error *error) {
    exporter work = {.desc = desc, .store = store, .log = log};
    brume_fetch *fetch = brume_fetch_model(store, (brume_origin){.path = desc->input_path});
    brume_bytes bytes;
    const bool succeeded = brume_fetch_result(fetch, true, &bytes, error) == BRUME_OK &&
                           export_stored(&work, bytes, error);
    brume_fetch_release(fetch);
    if (!succeeded)
        free(work.table);
    return succeeded ? work.table : NULL;
}
