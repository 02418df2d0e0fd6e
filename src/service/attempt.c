#include "service/attempt.h"

#include "base/file.h"

#include <unistd.h>

/* A record must fit a message of NATS, which by default holds 1 MB. */
enum {
    MOST_PIECES = 4096,
    MOST_MESSAGES = 64
};

static void join_last_pieces(brume_pieces *pieces) {
    if (pieces->count <= MOST_PIECES)
        return;
    uint64_t start = UINT64_MAX, end = 0;
    for (size_t index = MOST_PIECES - 1; index < pieces->count; index++) {
        start = BRUME_MIN(start, pieces->items[index].offset);
        end = BRUME_MAX(end, pieces->items[index].offset + pieces->items[index].size);
    }
    pieces->items[MOST_PIECES - 1] = (brume_piece){"rest", start, end - start};
    pieces->count = MOST_PIECES;
}

static json_t *list_pieces(brume_pieces pieces, brume_bytes blob) {
    json_t *list = json_array();
    for (const brume_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        const brume_hash hash = brume_hash_bytes(
            (brume_bytes){(const uint8_t *)blob.data + piece->offset, piece->size});
        json_array_append_new(list,
                              json_pack("{s:s, s:I, s:I, s:s}", "name", piece->name, "offset",
                                        (json_int_t)piece->offset, "bytes", (json_int_t)piece->size,
                                        "hash", brume_hash_to_text(hash).text));
    }
    return list;
}

static json_t *list_messages(const brume_writer *messages) {
    json_t *list = json_array();
    for (size_t offset = 0; offset < messages->count && json_array_size(list) < MOST_MESSAGES;) {
        const char *text = (const char *)messages->items + offset + 1;
        const brume_log_level level = messages->items[offset];
        if (level <= BRUME_LOG_NOTE)
            json_array_append_new(list, json_pack("{s:s, s:o}", "level",
                                                  level == BRUME_LOG_NOTE ? "note" : "warning",
                                                  "text", brume_json_message(text)));
        offset += 1 + strlen(text) + 1;
    }
    return list;
}

static json_t *shelve(brume_service *service, const brume_form *form, brume_build *build,
                      brume_scratch *result, brume_error *error) {
    brume_bytes blob;
    build->may_pass = true;
    if (!brume_scratch_map(result, &blob, error))
        return NULL;
    const brume_hash hash = brume_hash_bytes(blob);
    brume_pieces pieces;
    json_t *record = NULL;
    build->may_pass = brume_form_pieces(form, blob, &pieces, error);
    join_last_pieces(&pieces);
    if (build->may_pass &&
        service->shelves->put(service->shelves, BRUME_SHELF_DISPOSABLE, hash, result, error))
        record = json_pack("{s:s, s:I, s:o, s:o}", "hash", brume_hash_to_text(hash).text, "bytes",
                           (json_int_t)blob.size, "pieces", list_pieces(pieces, blob), "messages",
                           list_messages(&build->messages));
    free(pieces.items);
    brume_file_unmap(blob);
    return record;
}

static json_t *build_and_shelve(brume_service *service, brume_builder *builder,
                                const brume_form *form, brume_build *build, brume_error *error) {
    brume_scratch result = {0};
    char *folder = brume_scratch_folder_begin(&service->disk, error);
    json_t *record = NULL;
    if (folder && brume_scratch_begin(&service->disk, &result, error)) {
        build->folder = folder;
        build->result_file = result.file;
        if (brume_builder_run(builder, build, error))
            record = shelve(service, form, build, &result, error);
    }
    brume_scratch_end(&result);
    brume_scratch_folder_end(folder);
    return record;
}

static bool open_source(brume_service *service, const json_t *job, brume_build *build,
                        brume_error *error) {
    return brume_stored_source_read(json_object_get(job, "source"), &build->source, error) &&
           service->shelves->open(service->shelves, build->source.hash, &build->source_file,
                                  error) &&
           (build->source_file >= 0 ||
            brume_fail(error, BRUME_ERROR_FILE, "the store has lost its source"));
}

json_t *brume_attempt(brume_service *service, brume_builder *builder, const json_t *job,
                      brume_job_control *control, bool *may_pass, brume_error *error) {
    const char *format = brume_json_text(job, "format");
    const brume_form *form = format ? brume_form_find(format) : NULL;
    /* During an upgrade, the next worker to take it may be of another release. */
    *may_pass = true;
    if (!form || form->version != brume_json_integer(job, "version")) {
        brume_error_set(error, BRUME_ERROR_UNSUPPORTED, "no worker builds this format's version");
        return NULL;
    }
    brume_build build = {
        .transcoder = form->transcoder,
        .settings_json = brume_json_text(job, "settings"),
        .reads_input = form->source_types & (BRUME_SOURCE_DESCRIPTOR | BRUME_SOURCE_SHAPE),
        .control = control,
        .may_pass = true,
    };
    if (!open_source(service, job, &build, error))
        return NULL;
    json_t *record = build_and_shelve(service, builder, form, &build, error);
    *may_pass = build.may_pass;
    close(build.source_file);
    free(build.messages.items);
    return record;
}
