/* The queue of fetches, and the threads that serve it. Each thread has one transcoder process. */
#include "store/store.h"

#include "base/jobs.h"
#include "store/channel.h"
#include "store/locate.h"
#include "store/resolve.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <sys/queue.h>

#define DEFAULT_CAPACITY_BYTES (UINT64_C(16) << 30)

enum {
    FEWEST_THREADS = 2, /* so that one long transcode does not hold up all else */
    MOST_THREADS = 16,
    IDLE_PROCESS_MILLISECONDS = 2000,
    PROGRESS_MILLISECONDS = 50,
};

typedef enum fetch_state {
    FETCH_QUEUED,
    FETCH_RUNNING,
    FETCH_ENDED,
} fetch_state;

struct brume_fetch {
    brume_store *store;
    char *label;
    brume_request request;
    brume_error error;
    atomic_bool progress_shown, end_seen;

    /* Under the store's mutex. */
    fetch_state state;
    TAILQ_ENTRY(brume_fetch) queue_link;
};

struct brume_store {
    brume_resolver resolver;
    const brume_log *log;
    _Atomic(brume_remote *) remote;

    pthread_mutex_t mutex; /* guards all that follows */
    pthread_cond_t fetch_queued, fetch_ended;
    TAILQ_HEAD(, brume_fetch) queue;
    size_t unfinished_count;
    pthread_t threads[MOST_THREADS];
    size_t thread_count;
    bool closing;
};

/* False if the time ran out. */
static bool wait_at_most(brume_store *store, pthread_cond_t *condition, int milliseconds) {
    return brume_wait_until(condition, &store->mutex, brume_clock_seconds() + milliseconds * 1e-3);
}

static void free_fetch(brume_fetch *fetch) {
    brume_request *request = &fetch->request;
    for (size_t i = 0; i < request->paths.count; i++)
        free(request->paths.items[i]);
    free(request->paths.items);
    free(request->input.items);
    free(request->transcoder);
    free(request->url);
    free(request->settings_json);
    free(request->messages.items);
    free(request->other_paths.items);
    brume_entry_release(&request->entry);
    free(fetch->label);
    free(fetch);
}

/* File errors start with the absolute path, for which the label stands. */
static void label_error(brume_fetch *fetch) {
    char *message = fetch->error.message;
    const char *path = fetch->request.paths.count ? fetch->request.paths.items[0] : "";
    const size_t length = strlen(path);
    if (strncmp(message, path, length) == 0 && strncmp(message + length, ": ", 2) == 0)
        memmove(message, message + length + 2, strlen(message + length + 2) + 1);
    brume_error_prefix(&fetch->error, "%s", fetch->label);
}

static bool resolve(brume_store *store, brume_process *process, brume_fetch *fetch) {
    brume_remote *remote = store->remote;
    if (remote)
        return remote->resolve(remote, &store->resolver, process, &fetch->request, &fetch->error);
    if (fetch->request.url && !fetch->request.paths.count)
        return brume_fail(&fetch->error, BRUME_ERROR_UNSUPPORTED,
                          "it is on a service, and the program has not called brume_net_attach");
    return brume_resolve(&store->resolver, process, &fetch->request, &fetch->error);
}

/* Called and returns with the mutex held. */
static void serve_fetch(brume_store *store, brume_process *process, brume_fetch *fetch) {
    TAILQ_REMOVE(&store->queue, fetch, queue_link);
    fetch->state = FETCH_RUNNING;
    pthread_mutex_unlock(&store->mutex);
    if (resolve(store, process, fetch))
        fetch->error.code = BRUME_OK;
    else
        label_error(fetch);
    pthread_mutex_lock(&store->mutex);
    if (fetch->error.code == BRUME_PENDING && !fetch->request.control.cancelled) {
        fetch->state = FETCH_QUEUED;
        TAILQ_INSERT_TAIL(&store->queue, fetch, queue_link);
        return;
    }
    fetch->state = FETCH_ENDED;
    store->unfinished_count--;
    if (fetch->request.control.cancelled)
        free_fetch(fetch);
    pthread_cond_broadcast(&store->fetch_ended);
}

static brume_fetch *find_due_fetch(const brume_store *store) {
    const double now = brume_clock_seconds();
    brume_fetch *fetch = TAILQ_FIRST(&store->queue);
    while (fetch && fetch->request.due_seconds > now)
        fetch = TAILQ_NEXT(fetch, queue_link);
    return fetch;
}

static void *serve_queue(void *argument) {
    brume_store *store = argument;
    brume_process process = {0};
    pthread_mutex_lock(&store->mutex);
    while (!store->closing) {
        brume_fetch *fetch = find_due_fetch(store);
        if (fetch) {
            serve_fetch(store, &process, fetch);
        } else if (!TAILQ_EMPTY(&store->queue)) {
            wait_at_most(store, &store->fetch_queued, PROGRESS_MILLISECONDS);
        } else if (!process.id) {
            pthread_cond_wait(&store->fetch_queued, &store->mutex);
        } else if (!wait_at_most(store, &store->fetch_queued, IDLE_PROCESS_MILLISECONDS)) {
            pthread_mutex_unlock(&store->mutex);
            brume_process_stop(&process);
            pthread_mutex_lock(&store->mutex);
        }
    }
    pthread_mutex_unlock(&store->mutex);
    brume_process_stop(&process);
    return NULL;
}

static void open_cache(brume_store *store, const brume_store_desc *desc) {
    char *folder = desc->folder ? brume_locate_absolute(desc->folder) : brume_locate_cache_folder();
    brume_cache_open(&store->resolver.cache, folder,
                     desc->capacity_bytes ? desc->capacity_bytes : DEFAULT_CAPACITY_BYTES);
    if (!folder)
        brume_log_print(store->log, BRUME_LOG_NOTE,
                        "neither HOME nor BRUME_CACHE is set, so transcoded files are not kept");
    else if (!store->resolver.cache.writable)
        brume_log_print(store->log, BRUME_LOG_NOTE,
                        "%s cannot be written, so newly transcoded files are not kept", folder);
    free(folder);
}

brume_store *brume_store_open(const brume_store_desc *desc) {
    brume_store *store = brume_allocate(1, sizeof *store);
    store->log = desc->log;
    store->remote = desc->remote;
    store->resolver = (brume_resolver){
        .program = desc->transcoder_path ? brume_locate_absolute(desc->transcoder_path)
                                         : brume_locate_transcoder(),
        .memory_bytes = desc->transcoder_memory_bytes ? desc->transcoder_memory_bytes
                                                      : brume_process_default_bytes(),
        .seconds_per_file =
            desc->transcoder_seconds > 0 ? desc->transcoder_seconds : BRUME_PROCESS_DEFAULT_SECONDS,
    };
    open_cache(store, desc);
    pthread_mutex_init(&store->resolver.versions_mutex, NULL);
    brume_read_files_open(&store->resolver.read_files);
    pthread_mutex_init(&store->mutex, NULL);
    pthread_cond_init(&store->fetch_queued, NULL);
    pthread_cond_init(&store->fetch_ended, NULL);
    TAILQ_INIT(&store->queue);
    return store;
}

void brume_store_close(brume_store *store) {
    if (!store)
        return;
    pthread_mutex_lock(&store->mutex);
    assert(TAILQ_EMPTY(&store->queue));
    store->closing = true;
    pthread_cond_broadcast(&store->fetch_queued);
    pthread_mutex_unlock(&store->mutex);
    for (size_t i = 0; i < store->thread_count; i++)
        pthread_join(store->threads[i], NULL);
    brume_remote *remote = store->remote;
    if (remote)
        remote->close(remote);
    pthread_cond_destroy(&store->fetch_queued);
    pthread_cond_destroy(&store->fetch_ended);
    pthread_mutex_destroy(&store->mutex);
    pthread_mutex_destroy(&store->resolver.versions_mutex);
    brume_read_files_close(&store->resolver.read_files);
    json_decref(store->resolver.versions);
    brume_cache_close(&store->resolver.cache);
    free(store->resolver.program);
    free(store);
}

void brume_store_adopt_remote(brume_store *store, brume_remote *remote) {
    store->remote = remote;
}

const char *brume_store_folder(const brume_store *store) {
    return store->resolver.cache.writable ? store->resolver.cache.folder : NULL;
}

uint32_t brume_store_transcode_count(const brume_store *store) {
    return store->resolver.transcode_count;
}

void brume_store_note_source(brume_store *store, const char *path) {
    brume_read_files_add(&store->resolver.read_files, path, brume_file_stamp_read(path));
}

json_t *brume_store_list_sources(brume_store *store) {
    return brume_read_files_list(&store->resolver.read_files);
}

bool brume_store_protect_sources(brume_store *store, const char *path, brume_error *error) {
    return !brume_read_files_contain(&store->resolver.read_files, path) ||
           brume_fail(error, BRUME_ERROR_FILE, "%s: it is an input, and would be overwritten",
                      path);
}

/* The order of keys and the spacing make no difference to the result's key. */
static bool copy_settings(const char *json, brume_request *request, brume_error *error) {
    json_t *settings = json_loads(json ? json : "{}", 0, NULL);
    if (json_is_object(settings))
        request->settings_json = json_dumps(settings, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(settings);
    if (!request->settings_json)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "the settings are not a JSON object");
    return strlen(request->settings_json) < BRUME_MESSAGE_TEXT_BYTES ||
           brume_fail(error, BRUME_ERROR_LIMIT, "the settings are longer than %d bytes",
                      BRUME_MESSAGE_TEXT_BYTES - 1);
}

static bool enqueue(brume_store *store, brume_fetch *fetch) {
    const size_t cores = brume_core_count();
    const size_t most_threads = BRUME_MIN(BRUME_MAX(cores, FEWEST_THREADS), MOST_THREADS);
    pthread_mutex_lock(&store->mutex);
    if (store->thread_count <= store->unfinished_count && store->thread_count < most_threads)
        store->thread_count +=
            brume_thread_start(&store->threads[store->thread_count], serve_queue, store);
    const bool served = store->thread_count > 0;
    if (served) {
        /* A look takes no time, so it need not wait for transcodes. */
        if (fetch->request.paths.count || fetch->request.input.count || fetch->request.url)
            TAILQ_INSERT_TAIL(&store->queue, fetch, queue_link);
        else
            TAILQ_INSERT_HEAD(&store->queue, fetch, queue_link);
        store->unfinished_count++;
        pthread_cond_signal(&store->fetch_queued);
    }
    pthread_mutex_unlock(&store->mutex);
    return served || brume_fail(&fetch->error, BRUME_ERROR_PROCESS, "cannot start a thread");
}

static brume_fetch *create_fetch(brume_store *store, const char *transcoder, const char *label) {
    brume_fetch *fetch = brume_allocate(1, sizeof *fetch);
    fetch->store = store;
    fetch->label = brume_format("%s", label);
    fetch->request.transcoder = brume_format("%s", transcoder);
    return fetch;
}

static brume_fetch *start_fetch(brume_fetch *fetch, const char *settings_json) {
    if (!copy_settings(settings_json, &fetch->request, &fetch->error) ||
        !enqueue(fetch->store, fetch)) {
        label_error(fetch);
        fetch->state = FETCH_ENDED;
    }
    return fetch;
}

brume_fetch *brume_store_fetch(brume_store *store, const brume_fetch_desc *desc) {
    assert(desc->path_count > 0 || desc->url);
    const char *origin = desc->url ? desc->url : desc->paths[0];
    brume_fetch *fetch = create_fetch(store, desc->transcoder, desc->label ? desc->label : origin);
    fetch->request.url = desc->url ? brume_format("%s", desc->url) : NULL;
    fetch->request.is_preview = desc->is_preview;
    for (size_t i = 0; i < desc->path_count; i++)
        brume_array_push(&fetch->request.paths, brume_locate_absolute(desc->paths[i]));
    return start_fetch(fetch, desc->settings_json);
}

brume_fetch *brume_store_look_up(brume_store *store, const brume_derive_desc *desc,
                                 uint32_t piece) {
    brume_fetch *fetch = create_fetch(store, desc->transcoder, desc->label);
    fetch->request.address = desc->address;
    fetch->request.piece = piece;
    return start_fetch(fetch, desc->settings_json);
}

brume_fetch *brume_store_derive(brume_store *store, const brume_derive_desc *desc,
                                brume_writer input) {
    assert(input.count > 0);
    brume_fetch *fetch = create_fetch(store, desc->transcoder, desc->label);
    fetch->request.address = desc->address;
    fetch->request.input = input;
    return start_fetch(fetch, desc->settings_json);
}

static bool has_ended(brume_fetch *fetch, bool wait_briefly) {
    brume_store *store = fetch->store;
    pthread_mutex_lock(&store->mutex);
    if (wait_briefly && fetch->state != FETCH_ENDED)
        wait_at_most(store, &store->fetch_ended, PROGRESS_MILLISECONDS);
    const bool ended = fetch->state == FETCH_ENDED;
    pthread_mutex_unlock(&store->mutex);
    return ended;
}

/* A result that is in the cache shows no progress, and 1 is kept for the end. */
static void report_progress(brume_fetch *fetch) {
    if (!fetch->request.control.started)
        return;
    fetch->progress_shown = true;
    brume_log_progress(fetch->store->log, fetch->label,
                       fminf(fetch->request.control.progress, 0.99f));
}

static void report_end(const brume_fetch *fetch) {
    const brume_log *log = fetch->store->log;
    if (fetch->progress_shown)
        brume_log_progress(log, fetch->label, 1);
    const brume_writer *messages = &fetch->request.messages;
    for (size_t offset = 0; offset < messages->count;) {
        const char *text = (const char *)messages->items + offset + 1;
        brume_log_print(log, messages->items[offset], "%s: %s", fetch->label, text);
        offset += 1 + strlen(text) + 1;
    }
}

brume_result brume_fetch_result(brume_fetch *fetch, bool wait, brume_bytes *bytes,
                                brume_error *error) {
    *bytes = (brume_bytes){0};
    while (!has_ended(fetch, wait)) {
        if (!wait)
            return BRUME_PENDING;
        report_progress(fetch);
    }
    if (!atomic_exchange(&fetch->end_seen, true))
        report_end(fetch);
    if (fetch->error.code == BRUME_OK)
        *bytes = fetch->request.entry.payload;
    else
        *error = fetch->error;
    return fetch->error.code;
}

brume_bytes brume_fetch_other_paths(const brume_fetch *fetch) {
    return brume_writer_bytes(&fetch->request.other_paths);
}

void brume_fetch_release(brume_fetch *fetch) {
    if (!fetch)
        return;
    brume_store *store = fetch->store;
    pthread_mutex_lock(&store->mutex);
    const fetch_state state = fetch->state;
    if (state == FETCH_QUEUED) {
        TAILQ_REMOVE(&store->queue, fetch, queue_link);
        store->unfinished_count--;
    }
    fetch->request.control.cancelled = true;
    pthread_mutex_unlock(&store->mutex);
    /* A running fetch is freed by its thread, so that the caller need not wait. */
    if (state != FETCH_RUNNING)
        free_fetch(fetch);
}
