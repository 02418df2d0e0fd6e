/* An asset's runtime form: the service's if it is ready in time, and else built here from the
 * source. While the service is away, it is what the URL gave last, or else a file's. */
#include "base/file.h"
#include "base/json.h"
#include "format/progressive.h"
#include "net/builder.h"
#include "net/client/download.h"

#include <errno.h>

static const brume_form *preferred_form(const char *transcoder) {
    return brume_form_find(strcmp(transcoder, "model") == 0    ? "model-meshopt"
                           : strcmp(transcoder, "volume") == 0 ? "bvol"
                                                               : transcoder);
}

static bool ask(const brume_visit *visit, json_t **answer, brume_error *error) {
    const brume_request *request = visit->request;
    const brume_form *form = preferred_form(request->transcoder);
    const bool has_version =
        strchr(request->url + strlen(visit->service) + strlen("/v1/assets/"), '/');
    char *source_url = brume_format("%s%s", request->url, has_version ? "" : "/latest");
    char *formats = brume_format("%s@%u,source", form->name, form->version);
    char *url = brume_form_url(source_url, formats, request->settings_json);
    const bool succeeded = brume_visit_ask(visit, url, answer, error);
    free(url);
    free(formats);
    free(source_url);
    return succeeded;
}

static bool fill_by_decoding(const brume_visit *visit, const void *download, int file,
                             brume_writer *messages, brume_error *error) {
    (void)messages;
    brume_entry pieces = {0};
    brume_writer model = {0};
    const bool succeeded =
        brume_download_entry(visit, download, &pieces, error) &&
        brume_progressive_decode(pieces.payload, &model, error) &&
        (brume_file_append(file, brume_writer_bytes(&model)) ||
         brume_fail(error, BRUME_ERROR_FILE, "cannot keep the model: %s", strerror(errno)));
    free(model.items);
    brume_entry_release(&pieces);
    return succeeded;
}

static brume_hash model_key(const brume_download *download) {
    return brume_cache_key("decoded", BRUME_BYTES(download->hash));
}

static bool has_entry(const brume_visit *visit, brume_hash key) {
    brume_entry entry = {0};
    const bool has = brume_cache_read(&visit->resolver->cache, key, &entry);
    brume_entry_release(&entry);
    return has;
}

/* This and the next give the key of the entry that they have filled. */
static bool take_form(const brume_visit *visit, const json_t *answer, brume_hash *key,
                      brume_error *error) {
    brume_request *request = visit->request;
    brume_download download;
    if (!brume_download_describe(answer, NULL, &download, error))
        return false;
    if (strcmp(request->transcoder, "model") != 0) {
        *key = brume_blob_key(download.hash);
        return brume_download_entry(visit, &download, &request->entry, error);
    }
    if (request->is_preview && (json_array_size(json_object_get(answer, "pieces")) < 2 ||
                                has_entry(visit, model_key(&download)) ||
                                !brume_download_describe(answer, "level-0", &download, error)))
        return true;
    *key = model_key(&download);
    return brume_visit_keep(visit, *key, fill_by_decoding, &download, &request->entry, error);
}

static bool build_in_folder(const brume_visit *visit, brume_build *build, brume_error *error) {
    brume_resolver *resolver = visit->resolver;
    brume_builder builder = {.program = resolver->program,
                             .memory_bytes = resolver->memory_bytes,
                             .seconds_per_file = resolver->seconds_per_file};
    char *folder = brume_folder_create_temporary(error);
    if (!folder)
        return false;
    build->folder = folder;
    resolver->transcode_count++;
    const bool succeeded = brume_builder_run(&builder, build, error);
    brume_builder_rest(&builder);
    brume_folder_remove(folder);
    free(folder);
    return succeeded;
}

static bool fill_by_building(const brume_visit *visit, const void *answer, int file,
                             brume_writer *messages, brume_error *error) {
    brume_request *request = visit->request;
    brume_claim source = brume_claim_in_memory();
    json_t *settings = json_loads(request->settings_json, 0, NULL);
    json_object_del(settings, "numbers");
    char *settings_json = json_dumps(settings, 0);
    brume_build build = {.source_file = source.file,
                         .result_file = file,
                         .transcoder = request->transcoder,
                         .settings_json = settings_json,
                         .control = &request->control};
    brume_download download;
    request->control.started = true;
    const bool succeeded = brume_stored_source_read(answer, &build.source, error) &&
                           brume_download_describe(answer, NULL, &download, error) &&
                           brume_download_file(visit, &download, source.file, error) &&
                           build_in_folder(visit, &build, error);
    *messages = build.messages;
    free(settings_json);
    json_decref(settings);
    brume_claim_end(&source);
    return succeeded;
}

/* A preview is the fallback that shows meanwhile, so it does not wait. It is the same bytes as the
 * form would give, so the wait ends with it. */
static bool take_source(const brume_visit *visit, const json_t *answer, brume_hash *key,
                        brume_error *error) {
    brume_request *request = visit->request;
    brume_stored_source source;
    if (!brume_stored_source_read(answer, &source, error))
        return false;
    const brume_hash identity[] = {source.hash, brume_hash_string(source.name)};
    request->address = brume_hash_bytes(BRUME_BYTES(identity));
    if (!brume_resolve_piece_key(visit->resolver, visit->process, request, 0, key, error))
        return false;
    const bool waits =
        json_is_true(json_object_get(answer, "pending")) && brume_visit_is_patient(visit);
    if (request->is_preview && !waits)
        return true;
    if (!request->is_preview && waits && !has_entry(visit, *key))
        return brume_visit_postpone(visit, error);
    return brume_visit_keep(visit, *key, fill_by_building, answer, &request->entry, error);
}

static brume_hash alias_key(const brume_request *request) {
    const brume_hash parts[] = {brume_hash_string(request->url),
                                brume_hash_string(request->transcoder),
                                brume_hash_string(request->settings_json)};
    return brume_cache_key("alias", BRUME_BYTES(parts));
}

static bool take_answer(const brume_visit *visit, const json_t *answer, brume_error *error) {
    brume_request *request = visit->request;
    const char *format = brume_json_text(answer, "format");
    brume_hash key;
    if (format && strcmp(format, "source") == 0 ? !take_source(visit, answer, &key, error)
                                                : !take_form(visit, answer, &key, error))
        return false;
    if (request->is_preview)
        return true;
    brume_cache_remember(&visit->resolver->cache, alias_key(request), BRUME_BYTES(key));
    brume_write_bytes(&request->messages, request->entry.messages.data,
                      request->entry.messages.size);
    brume_visit_repeat(visit, answer);
    return true;
}

static bool recall(const brume_visit *visit) {
    brume_cache *cache = &visit->resolver->cache;
    brume_entry alias = {0};
    const bool is_found =
        brume_cache_read(cache, alias_key(visit->request), &alias) &&
        alias.payload.size == sizeof(brume_hash) &&
        brume_cache_read(cache, *(const brume_hash *)alias.payload.data, &visit->request->entry);
    brume_entry_release(&alias);
    return is_found;
}

static bool do_without_service(const brume_visit *visit, brume_error *error) {
    brume_request *request = visit->request;
    if (request->is_preview)
        return true;
    const bool is_recalled = recall(visit);
    if (!is_recalled && !request->paths.count)
        return false;
    brume_visit_say(visit, BRUME_LOG_WARNING, "%s stands in for it: %s",
                    is_recalled ? "the store's copy" : brume_path_name(request->paths.items[0]),
                    error->message);
    return is_recalled || brume_resolve(visit->resolver, visit->process, request, error);
}

bool brume_visit_asset(const brume_visit *visit, brume_error *error) {
    json_t *answer;
    const bool succeeded = ask(visit, &answer, error) && take_answer(visit, answer, error);
    json_decref(answer);
    return succeeded || (error->code == BRUME_ERROR_NETWORK && do_without_service(visit, error));
}
