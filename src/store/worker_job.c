#include "store/worker_job.h"

#include "base/file.h"
#include "store/channel.h"
#include "store/sandbox.h"

#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct job_output {
    int result_file;
} job_output;

static void tell_store(brume_message_header header, const char *text) {
    brume_channel_send(BRUME_CHANNEL_DESCRIPTOR, header, text, -1);
}

static void send_log(void *user, brume_log_level level, const char *message) {
    (void)user;
    tell_store((brume_message_header){.kind = BRUME_MESSAGE_LOG, .code = level}, message);
}

static void send_progress(void *user, const char *label, float fraction) {
    (void)user, (void)label;
    tell_store((brume_message_header){.kind = BRUME_MESSAGE_PROGRESS, .number = fraction}, "");
}

/* Gives the file that comes with the answer, or -1. Transcoders may ask from any of their threads,
 * and the sandbox asks from a signal handler, where a mutex is not allowed. */
static int ask_store(brume_message_kind kind, const char *text) {
    static atomic_flag is_asking = ATOMIC_FLAG_INIT;
    brume_message answer;
    int file = -1;
    while (atomic_flag_test_and_set(&is_asking))
        sched_yield();
    tell_store((brume_message_header){.kind = kind}, text);
    brume_channel_receive(BRUME_CHANNEL_DESCRIPTOR, &answer, &file);
    atomic_flag_clear(&is_asking);
    return file;
}

/* Waits until the store has hashed the file, so that it sees every change from before the read. */
static void send_dependency(void *user, const char *relative_path) {
    (void)user;
    ask_store(BRUME_MESSAGE_DEPEND, relative_path);
}

static int ask_for_file(const char *path) {
    return ask_store(BRUME_MESSAGE_OPEN, path);
}

static bool confine(const brume_worker_job *job, brume_error *error) {
    if (dup2(job->own_channel, BRUME_CHANNEL_DESCRIPTOR) < 0)
        return brume_fail(error, BRUME_ERROR_PROCESS, "cannot confine the transcoder: %s",
                          strerror(errno));
    return brume_sandbox_enter(ask_for_file, error);
}

static bool write_result(void *user, brume_bytes bytes, brume_error *error) {
    const job_output *output = user;
    if (brume_file_append(output->result_file, bytes))
        return true;
    brume_error_set(error, BRUME_ERROR_FILE, "cannot write the result: %s", strerror(errno));
    tell_store((brume_message_header){.kind = BRUME_MESSAGE_UNWRITABLE}, "");
    return false;
}

static bool write_versions(const brume_transcoder *transcoders, job_output *output,
                           brume_error *error) {
    json_t *versions = json_object();
    for (const brume_transcoder *transcoder = transcoders; transcoder->name; transcoder++)
        json_object_set_new(versions, transcoder->name, json_string(transcoder->version()));
    char *text = json_dumps(versions, 0);
    const bool succeeded = write_result(output, (brume_bytes){text, strlen(text)}, error);
    free(text);
    json_decref(versions);
    return succeeded;
}

/* The job's process ends without unmapping it. */
static brume_bytes map_input(int file) {
    const off_t size = file < 0 ? 0 : lseek(file, 0, SEEK_END);
    const void *data = size > 0 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    return data == MAP_FAILED ? (brume_bytes){0} : (brume_bytes){data, (size_t)size};
}

bool brume_worker_job_run(const brume_worker_job *job, brume_error *error) {
    job_output output = {job->result_file};
    if (job->is_confined && !confine(job, error))
        return false;
    if (strcmp(job->name, BRUME_VERSIONS_JOB) == 0)
        return write_versions(job->transcoders, &output, error);

    const brume_transcoder *transcoder = job->transcoders;
    while (transcoder->name && strcmp(transcoder->name, job->name) != 0)
        transcoder++;
    if (!transcoder->name || strcmp(transcoder->version(), job->version) != 0)
        return brume_fail(error, BRUME_ERROR_PROCESS,
                          "the transcoder program was replaced while in use; start again");

    json_t *settings = json_loads(job->settings_json, 0, NULL);
    const brume_transcode_job request = {
        .paths = (const char *const *)job->paths.items,
        .path_count = job->paths.count,
        .input = map_input(job->input_file),
        .settings = settings,
        .log = &(brume_log){.message = send_log, .progress = send_progress},
        .depend = send_dependency,
        .write = write_result,
        .user = &output,
    };
    const bool succeeded = transcoder->run(&request, error);
    json_decref(settings);
    return succeeded;
}
