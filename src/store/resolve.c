/* Only a transcoder can tell which files a source has, so a lookup takes two steps. The main files,
 * settings and version make the recipe, under which the last transcode listed the other files. The
 * recipe and the hash of all those files, as they are now, make the result's key. */
#include "store/resolve.h"

#include "base/file.h"
#include "base/jobs.h"
#include "base/json.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    CLAIM_RETRY_MILLISECONDS = 20
};

typedef struct resolution {
    brume_resolver *resolver;
    brume_process *process;
    brume_request *request;
    brume_process_job job;
    brume_source source;
    brume_hash recipe;
} resolution;

static bool fail_to_write(brume_error *error) {
    return brume_fail(error, BRUME_ERROR_FILE, "cannot write the result: %s", strerror(errno));
}

static json_t *recall_versions(brume_cache *cache, brume_hash key) {
    brume_entry entry;
    if (!brume_cache_read(cache, key, &entry))
        return NULL;
    json_t *versions = json_loadb(entry.payload.data, entry.payload.size, 0, NULL);
    brume_entry_release(&entry);
    return versions;
}

/* The program is slow to start, so its answer is remembered until it or the system's libraries,
 * of which the dynamic loader keeps a list, are replaced. */
static json_t *load_versions(const resolution *work, brume_error *error) {
    brume_cache *cache = &work->resolver->cache;
    const brume_file_stamp stamps[] = {brume_file_stamp_read(work->job.program),
                                       brume_file_stamp_read("/etc/ld.so.cache")};
    const bool settled = brume_file_stamp_is_settled(&stamps[0]);
    const brume_hash key = brume_cache_key("versions", BRUME_BYTES(stamps));
    json_t *versions = recall_versions(cache, key);
    if (versions)
        return versions;
    versions = brume_process_ask_versions(work->process, work->job, error);
    if (versions && settled) {
        char *text = json_dumps(versions, 0);
        brume_cache_remember(cache, key, (brume_bytes){text, strlen(text)});
        free(text);
    }
    return versions;
}

static bool find_version(resolution *work, brume_error *error) {
    brume_resolver *resolver = work->resolver;
    if (!resolver->program)
        return brume_fail(error, BRUME_ERROR_PROCESS,
                          "cannot find the program brume-transcode, beside Brume or on the PATH");
    pthread_mutex_lock(&resolver->versions_mutex);
    if (!resolver->versions)
        resolver->versions = load_versions(work, error);
    const json_t *versions = resolver->versions;
    pthread_mutex_unlock(&resolver->versions_mutex);
    if (!versions)
        return false;
    work->job.version = brume_json_text(versions, work->job.transcoder);
    return work->job.version ||
           brume_fail(error, BRUME_ERROR_UNSUPPORTED, "%s has no transcoder named \"%s\"",
                      resolver->program, work->job.transcoder);
}

static brume_hash make_recipe(const resolution *work, brume_hash origin) {
    const brume_hash_text main_files = brume_hash_to_text(origin);
    char *text = brume_format("%s\n%s\n%s\n%s", main_files.text, work->job.settings_json,
                              work->job.transcoder, work->job.version);
    const brume_hash recipe = brume_hash_string(text);
    free(text);
    return recipe;
}

static brume_hash dependencies_key(const resolution *work) {
    return brume_cache_key("dependencies", BRUME_BYTES(work->recipe));
}

static brume_hash result_key(const resolution *work) {
    const brume_hash parts[] = {work->recipe, brume_source_hash(&work->source)};
    return brume_cache_key("result", BRUME_BYTES(parts));
}

static bool look_up(resolution *work) {
    brume_cache *cache = &work->resolver->cache;
    brume_entry dependencies = {0}, *entry = &work->request->entry;
    brume_cache_read(cache, dependencies_key(work), &dependencies);
    brume_source_set_dependencies(&work->source, dependencies.payload);
    brume_entry_release(&dependencies);
    if (!brume_cache_read(cache, result_key(work), entry))
        return false;
    brume_write_bytes(&work->job.messages, entry->messages.data, entry->messages.size);
    return true;
}

/* The list of files goes in first: those who wait look as soon as the claim is gone. */
static bool keep_result(resolution *work, brume_claim *claim, brume_error *error) {
    brume_cache *cache = &work->resolver->cache;
    brume_writer names = brume_source_list_dependencies(&work->source);
    if (names.count)
        brume_cache_remember(cache, dependencies_key(work), brume_writer_bytes(&names));
    free(names.items);
    if (brume_cache_commit(cache, claim, result_key(work), brume_writer_bytes(&work->job.messages),
                           &work->request->entry))
        return true;
    work->job.result_file_failed = true;
    return fail_to_write(error);
}

static bool transcode(resolution *work, brume_claim *claim, brume_error *error) {
    if (claim->file < 0)
        return fail_to_write(error);
    brume_source_set_dependencies(&work->source, (brume_bytes){0});
    work->job.source = &work->source;
    work->job.result_file = claim->file;
    work->job.messages.count = 0;
    work->resolver->transcode_count++;
    const bool succeeded = brume_process_run(work->process, &work->job, error);
    const char *changed = brume_source_find_change(&work->source);
    if (changed)
        return brume_fail(error, BRUME_ERROR_FILE,
                          "%s changed while it was being read; try again when it is complete",
                          changed);
    return succeeded && keep_result(work, claim, error);
}

/* A holder that outlasts the time limit has been suspended, so the work goes on without it. */
static bool wait_for_claim(resolution *work, brume_claim *claim, brume_error *error) {
    const double deadline = brume_clock_seconds() + work->job.seconds;
    while (!brume_cache_try_claim(&work->resolver->cache, work->recipe, claim)) {
        if (work->request->control.cancelled)
            return brume_fail(error, BRUME_ERROR_PROCESS, "cancelled");
        if (brume_clock_seconds() > deadline) {
            *claim = brume_claim_in_memory();
            break;
        }
        poll(NULL, 0, CLAIM_RETRY_MILLISECONDS);
    }
    return true;
}

static bool find_or_build(resolution *work, brume_error *error) {
    work->recipe = make_recipe(work, brume_source_hash(&work->source));
    if (look_up(work))
        return true;
    work->request->control.started = true;
    brume_claim claim;
    if (!wait_for_claim(work, &claim, error))
        return false;
    bool succeeded = look_up(work) || transcode(work, &claim, error);
    if (!succeeded && work->job.result_file_failed && claim.path) {
        brume_claim_end(&claim);
        claim = brume_claim_in_memory();
        succeeded = transcode(work, &claim, error);
    }
    brume_claim_end(&claim);
    return succeeded;
}

static brume_hash piece_key(const resolution *work, uint32_t piece) {
    const struct {
        brume_hash recipe;
        uint32_t piece;
    } identity = {work->recipe, piece};
    return brume_cache_key("piece", BRUME_BYTES(identity));
}

/* The first goes in last, so whoever finds it finds the others. */
static void keep_pieces(const resolution *work) {
    BRUME_ARRAY(brume_bytes) pieces = {0};
    brume_reader reader = {.bytes = work->request->entry.payload};
    while (!reader.failed && reader.offset < reader.bytes.size) {
        uint32_t size;
        const void *data = brume_read_array(&reader, 1, &size);
        brume_array_push(&pieces, (brume_bytes){data, size});
    }
    for (uint32_t piece = pieces.count; piece-- > 0 && !reader.failed;)
        brume_cache_remember(&work->resolver->cache, piece_key(work, piece), pieces.items[piece]);
    free(pieces.items);
}

static bool derive(resolution *work, brume_error *error) {
    brume_request *request = work->request;
    brume_claim input = brume_claim_in_memory(), result = brume_claim_in_memory();
    bool succeeded =
        brume_file_append(input.file, brume_writer_bytes(&request->input)) || fail_to_write(error);
    free(request->input.items);
    request->input = (brume_writer){0};
    brume_process_job job = work->job;
    job.input_file = &input.file;
    job.result_file = result.file;
    request->control.started = true;
    work->resolver->transcode_count++;
    succeeded = succeeded && brume_process_run(work->process, &job, error) &&
                (brume_cache_commit(&work->resolver->cache, &result, work->recipe, (brume_bytes){0},
                                    &request->entry) ||
                 fail_to_write(error));
    work->job.messages = job.messages;
    if (succeeded)
        keep_pieces(work);
    brume_claim_end(&input);
    brume_claim_end(&result);
    return succeeded;
}

static bool look_up_or_derive(resolution *work, brume_error *error) {
    brume_request *request = work->request;
    work->recipe = make_recipe(work, request->address);
    if (request->input.count)
        return derive(work, error);
    if (!brume_cache_read(&work->resolver->cache, piece_key(work, request->piece), &request->entry))
        request->entry = (brume_entry){0};
    return true;
}

static bool resolve_files(resolution *work, brume_error *error) {
    brume_request *request = work->request;
    const bool succeeded =
        brume_source_open(&work->source, &work->resolver->cache,
                          (const char *const *)request->paths.items, request->paths.count, error) &&
        find_version(work, error) && find_or_build(work, error);
    for (size_t i = 0; i < work->source.files.count; i++) {
        const brume_source_file *file = &work->source.files.items[i];
        brume_read_files_add(&work->resolver->read_files, file->path, file->stamp);
        if (i >= work->source.main_count && file->stamp.inode)
            brume_write_bytes(&request->other_paths, file->path, strlen(file->path) + 1);
    }
    brume_source_close(&work->source);
    return succeeded;
}

static resolution begin(brume_resolver *resolver, brume_process *process, brume_request *request) {
    resolution work = {.resolver = resolver, .process = process, .request = request};
    work.job = (brume_process_job){
        .program = resolver->program,
        .transcoder = request->transcoder,
        .settings_json = request->settings_json,
        .memory_bytes = resolver->memory_bytes,
        .seconds = resolver->seconds_per_file * (double)BRUME_MAX(request->paths.count, 1),
        .control = &request->control,
    };
    return work;
}

bool brume_resolve_piece_key(brume_resolver *resolver, brume_process *process,
                             brume_request *request, uint32_t piece, brume_hash *key,
                             brume_error *error) {
    resolution work = begin(resolver, process, request);
    if (!find_version(&work, error))
        return false;
    work.recipe = make_recipe(&work, request->address);
    *key = piece_key(&work, piece);
    return true;
}

bool brume_resolve(brume_resolver *resolver, brume_process *process, brume_request *request,
                   brume_error *error) {
    resolution work = begin(resolver, process, request);
    const bool succeeded = request->paths.count
                               ? resolve_files(&work, error)
                               : find_version(&work, error) && look_up_or_derive(&work, error);
    brume_write_bytes(&request->messages, work.job.messages.items, work.job.messages.count);
    free(work.job.messages.items);
    return succeeded;
}
