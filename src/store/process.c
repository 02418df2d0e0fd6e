#include "store/process.h"

#include "base/file.h"
#include "base/jobs.h"
#include "store/channel.h"
#include "store/inner_path.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 20,
    MOST_MESSAGE_BYTES = 1 << 20,
};

/* What it takes to load and to debug a program, and no secret. The caller frees the list. */
static char **select_harmless_variables(void) {
    static const char *const starts[] = {"LD_LIBRARY_PATH=", "ASAN_OPTIONS=", "UBSAN_OPTIONS="};
    char **selected = brume_allocate(BRUME_COUNT(starts) + 1, sizeof *selected);
    size_t count = 0;
    for (char **variable = environ; variable && *variable; variable++)
        for (size_t i = 0; i < BRUME_COUNT(starts) && count < BRUME_COUNT(starts); i++)
            if (strncmp(*variable, starts[i], strlen(starts[i])) == 0)
                selected[count++] = *variable;
    return selected;
}

/* The child gets none of the host's files and signal settings. Its own process group keeps the
 * terminal's Ctrl-C, which a host may handle, from looking like a crash. */
static int spawn(const char *program, char *const *environment, int channel, pid_t *id) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, channel, BRUME_CHANNEL_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, STDOUT_FILENO);
    /* Standard error stays, for the dynamic loader to say what is missing. */
    if (channel == STDERR_FILENO || fcntl(STDERR_FILENO, F_GETFD) != 0)
        posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, BRUME_CHANNEL_DESCRIPTOR + 1);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);

    char *const arguments[] = {(char *)program, BRUME_CHANNEL_ARGUMENT, NULL};
    const int failure = posix_spawn(id, program, &files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static bool fail_to_start(const char *program, int cause, brume_error *error) {
    return brume_fail(error, BRUME_ERROR_PROCESS, "cannot start %s: %s", program, strerror(cause));
}

static bool start(brume_process *process, const brume_process_job *job, brume_error *error) {
    const char *program = job->program;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_to_start(program, errno, error);
    pid_t id;
    char **harmless = job->confining_folder ? select_harmless_variables() : NULL;
    const int failure = spawn(program, harmless ? harmless : environ, ends[1], &id);
    free(harmless);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        return fail_to_start(program, failure, error);
    }
    *process = (brume_process){id, ends[0]};
    return true;
}

void brume_process_stop(brume_process *process) {
    if (!process->id)
        return;
    /* If it has ended and the host has reaped it, its id may be another process's by now. */
    if (!brume_channel_is_closed(process->channel))
        kill(process->id, SIGKILL);
    close(process->channel);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    *process = (brume_process){0};
}

/* A failure to send shows as a closed channel when the answer is read. */
static void send_text(int channel, brume_message_kind kind, const char *text) {
    brume_channel_send(channel, (brume_message_header){.kind = kind}, text, -1);
}

static void send_job(int channel, const brume_process_job *job) {
    for (size_t i = 0; job->source && i < job->source->main_count; i++)
        send_text(channel, BRUME_MESSAGE_PATH, job->source->files.items[i].path);
    for (size_t i = 0; i < job->inner_path_count; i++)
        send_text(channel, BRUME_MESSAGE_PATH, job->inner_paths[i]);
    if (job->input_file)
        brume_channel_send(channel, (brume_message_header){.kind = BRUME_MESSAGE_INPUT}, "",
                           *job->input_file);
    if (job->version) {
        send_text(channel, BRUME_MESSAGE_SETTINGS, job->settings_json);
        send_text(channel, BRUME_MESSAGE_VERSION, job->version);
    }
    const brume_message_header run = {.kind = BRUME_MESSAGE_RUN,
                                      .number = (double)job->memory_bytes};
    brume_channel_send(channel, run, job->transcoder, job->result_file);
}

/* Gives this end of the socket over which a confined job will speak, or -1. */
static int send_confinement(int channel) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    /* A job that reads no answers must not hold up this thread. */
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    brume_channel_send(channel, (brume_message_header){.kind = BRUME_MESSAGE_CONFINE}, "", ends[1]);
    close(ends[1]);
    return ends[0];
}

/* Whatever is outside the folder is missing. */
static void send_inner_file(int channel, const char *folder, const char *asked) {
    char *inner = folder ? brume_inner_path(asked) : NULL;
    char *path = inner ? brume_format("%s/%s", folder, inner) : NULL;
    int file;
    size_t size;
    brume_error missing;
    const bool found = path && brume_file_open(path, &file, &size, &missing);
    brume_channel_send(channel, (brume_message_header){.kind = BRUME_MESSAGE_PROCEED}, "",
                       found ? file : -1);
    if (found)
        close(file);
    free(path);
    free(inner);
}

static void handle_message(int channel, brume_process_job *job, const brume_message *message) {
    switch (message->header.kind) {
    case BRUME_MESSAGE_LOG:
        if (job->messages.count < MOST_MESSAGE_BYTES) {
            brume_array_push(&job->messages, (uint8_t)message->header.code);
            brume_write_bytes(&job->messages, message->text, strlen(message->text) + 1);
        }
        break;
    case BRUME_MESSAGE_PROGRESS:
        if (message->header.number > job->control->progress)
            job->control->progress = (float)message->header.number;
        break;
    case BRUME_MESSAGE_DEPEND:
        if (job->source)
            brume_source_depend(job->source, message->text);
        send_text(channel, BRUME_MESSAGE_PROCEED, "");
        break;
    case BRUME_MESSAGE_OPEN:
        send_inner_file(channel, job->confining_folder, message->text);
        break;
    case BRUME_MESSAGE_UNWRITABLE:
        job->result_file_failed = true;
        break;
    default:
        break;
    }
}

/* False if the job did not reach its end, so that the process cannot be used again. */
static bool await_end(int channel, int job_channel, brume_process_job *job, brume_message *message,
                      brume_error *error) {
    struct pollfd watches[] = {{.fd = channel, .events = POLLIN},
                               {.fd = job_channel, .events = POLLIN}};
    const double deadline = brume_clock_seconds() + job->seconds;
    for (bool late = false; !late; late = brume_clock_seconds() > deadline) {
        if (job->control->cancelled)
            return brume_fail(error, BRUME_ERROR_PROCESS, "cancelled");
        if (poll(watches, BRUME_COUNT(watches), POLL_MILLISECONDS) <= 0)
            continue;
        /* All that a confined job has said comes before its end. */
        if (watches[1].revents) {
            if (brume_channel_receive(job_channel, message, NULL))
                handle_message(job_channel, job, message);
            else
                watches[1].fd = -1;
            continue;
        }
        if (!brume_channel_receive(channel, message, NULL))
            return brume_fail(error, BRUME_ERROR_PROCESS, "%s ended without an answer",
                              job->confining_folder ? brume_path_name(job->program) : job->program);
        if (message->header.kind == BRUME_MESSAGE_END)
            return true;
        handle_message(channel, job, message);
    }
    return brume_fail(error, BRUME_ERROR_LIMIT, "transcoding takes longer than the limit of %g s",
                      job->seconds);
}

bool brume_process_run(brume_process *process, brume_process_job *job, brume_error *error) {
    if (process->id && brume_channel_is_closed(process->channel))
        brume_process_stop(process);
    if (!process->id && !start(process, job, error))
        return false;
    const int job_channel = job->confining_folder ? send_confinement(process->channel) : -1;
    if (job->confining_folder && job_channel < 0)
        return fail_to_start(job->program, errno, error);
    send_job(process->channel, job);
    brume_message end;
    const bool ended = await_end(process->channel, job_channel, job, &end, error);
    if (job_channel >= 0)
        close(job_channel);
    if (!ended) {
        brume_process_stop(process);
        return false;
    }
    return end.header.code == BRUME_OK ||
           brume_fail(error, (brume_result)end.header.code, "%s", end.text);
}

uint64_t brume_process_default_bytes(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4 * 3;
}

json_t *brume_process_ask_versions(brume_process *process, brume_process_job job,
                                   brume_error *error) {
    brume_claim claim = brume_claim_in_memory();
    job.transcoder = BRUME_VERSIONS_JOB;
    job.result_file = claim.file;
    json_t *versions = NULL;
    if (brume_process_run(process, &job, error)) {
        lseek(claim.file, 0, SEEK_SET);
        versions = json_loadfd(claim.file, 0, NULL);
        if (!versions)
            brume_error_set(error, BRUME_ERROR_PROCESS, "%s gave no versions", job.program);
    }
    free(job.messages.items);
    brume_claim_end(&claim);
    return versions;
}
