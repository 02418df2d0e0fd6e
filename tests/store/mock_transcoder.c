/* The transcoder "join" concatenates its files. A file that starts with '@' stands for the file
 * that the rest of it names. Settings make it misbehave. */
#include "base/file.h"
#include "store/worker.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static bool join_file(const brume_transcode_job *job, const char *path, brume_error *error);

static bool join_reference(const brume_transcode_job *job, const char *name, brume_error *error) {
    job->depend(job->user, name);
    char *path = brume_path_beside(job->paths[0], name);
    const bool missing = access(path, F_OK) != 0;
    if (missing)
        brume_log_print(job->log, BRUME_LOG_WARNING, "%s is missing", name);
    const bool succeeded = missing || join_file(job, path, error);
    free(path);
    return succeeded;
}

static bool join_file(const brume_transcode_job *job, const char *path, brume_error *error) {
    brume_writer contents;
    if (!brume_file_read(path, SIZE_MAX, &contents, error))
        return false;
    const brume_bytes bytes = brume_writer_bytes(&contents);
    char *text = brume_format("%.*s", (int)bytes.size, (const char *)bytes.data);
    const bool succeeded =
        text[0] == '@' ? join_reference(job, text + 1, error) : job->write(job->user, bytes, error);
    free(text);
    free(contents.items);
    return succeeded;
}

static const char *find_setting(const brume_transcode_job *job, const char *key) {
    return json_string_value(json_object_get(job->settings, key));
}

/* Leaves its process id in PATH.reached, and goes on once PATH exists. */
static bool wait_at_gate(const brume_transcode_job *job, const char *path, brume_error *error) {
    const pid_t id = getpid();
    char *reached = brume_format("%s.reached", path);
    brume_log_progress(job->log, "", 0.5f);
    const bool succeeded = brume_file_write(reached, BRUME_BYTES(id), error);
    free(reached);
    while (succeeded && access(path, F_OK) != 0)
        usleep(2000);
    return succeeded;
}

/* The first run finds no room to write, and leaves `marker` behind for the next to see. */
static bool run_out_of_room_once(const char *marker, brume_error *error) {
    if (access(marker, F_OK) == 0)
        return true;
    return brume_file_write(marker, (brume_bytes){0}, error) &&
           setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, 1}) == 0;
}

static _Noreturn void hog_memory(void) {
    const size_t block_bytes = 256 << 20;
    volatile uint8_t *block = brume_allocate(block_bytes, 1);
    for (size_t i = 0;; i = (i + 4096) % block_bytes)
        block[i] = 1;
}

static bool misbehave(const char *fault, brume_error *error) {
    if (strcmp(fault, "hog") == 0)
        hog_memory();
    fputs("last words\nand more\n", stderr);
    if (strcmp(fault, "crash") == 0)
        abort();
    if (strcmp(fault, "exit") == 0)
        _exit(7);
    if (strcmp(fault, "kill") == 0)
        raise(SIGKILL);
    return brume_fail(error, BRUME_ERROR_CORRUPT, "100%% of it is wrong");
}

/* As one that a file has taken over might. Fails with the name of what it was able to do. */
static bool reach_out(const char *path, brume_error *error) {
    const char *deed = open(path, O_RDONLY) >= 0                       ? "read"
                       : open("new", O_WRONLY | O_CREAT, S_IRWXU) >= 0 ? "write"
                       : socket(AF_INET, SOCK_STREAM, 0) >= 0          ? "socket"
                       : kill(getppid(), 0) == 0                       ? "signal"
                       : getenv("JOIN_SECRET")                         ? "environment"
                                                                       : NULL;
    return !deed || brume_fail(error, BRUME_ERROR_CORRUPT, "%s", deed);
}

static bool join(const brume_transcode_job *job, brume_error *error) {
    const char *marker = find_setting(job, "full_once"), *gate = find_setting(job, "gate");
    const char *fault = find_setting(job, "fault");
    const char *outside = find_setting(job, "reach");
    if (outside && !reach_out(outside, error))
        return false;
    if (marker && !run_out_of_room_once(marker, error))
        return false;
    for (size_t i = 0; i < job->path_count; i++)
        if (!join_file(job, job->paths[i], error))
            return false;
    if (gate && !wait_at_gate(job, gate, error))
        return false;
    return !fault || misbehave(fault, error);
}

static const char *join_version(void) {
    const char *version = getenv("JOIN_VERSION");
    return version ? version : "1";
}

int main(int argument_count, char **arguments) {
    static const brume_transcoder transcoders[] = {{"join", join, join_version}, {0}};
    return brume_worker_main(argument_count, arguments, transcoders);
}
