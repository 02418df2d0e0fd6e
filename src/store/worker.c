/* A worker forks for each job and watches the fork. So the heavy libraries load once, every job
 * starts from the same clean state, and a job's end is seen whatever the host does with SIGCHLD. */
#include "store/worker.h"

#include "store/channel.h"
#include "store/worker_job.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WATCH_NANOSECONDS = 10 * 1000 * 1000,
    SETTLE_MILLISECONDS = 5000,
    EXIT_USAGE = 2,
};

/* In memory that the worker shares with its fork. */
typedef struct job_outcome {
    bool finished, succeeded;
    brume_error error;
} job_outcome;

static void replace_text(char **text, const char *replacement) {
    free(*text);
    *text = brume_format("%s", replacement);
}

static bool receive_job(brume_worker_job *job) {
    brume_message message;
    while (brume_channel_receive(BRUME_CHANNEL_DESCRIPTOR, &message, &job->result_file)) {
        if (message.header.kind == BRUME_MESSAGE_PATH)
            brume_array_push(&job->paths, brume_format("%s", message.text));
        if (message.header.kind == BRUME_MESSAGE_INPUT) {
            job->input_file = job->result_file;
            job->result_file = -1;
        }
        if (message.header.kind == BRUME_MESSAGE_CONFINE) {
            job->is_confined = true;
            job->own_channel = job->result_file;
            job->result_file = -1;
        }
        if (message.header.kind == BRUME_MESSAGE_SETTINGS)
            replace_text(&job->settings_json, message.text);
        if (message.header.kind == BRUME_MESSAGE_VERSION)
            replace_text(&job->version, message.text);
        if (message.header.kind == BRUME_MESSAGE_RUN) {
            replace_text(&job->name, message.text);
            job->memory_bytes = message.header.number;
            return true;
        }
    }
    return false;
}

static void free_job(brume_worker_job *job) {
    for (size_t i = 0; i < job->paths.count; i++)
        free(job->paths.items[i]);
    free(job->paths.items);
    free(job->name);
    free(job->version);
    free(job->settings_json);
    if (job->input_file >= 0)
        close(job->input_file);
    if (job->result_file >= 0)
        close(job->result_file);
    if (job->is_confined)
        close(job->own_channel);
}

static _Noreturn void become_job(const brume_worker_job *job, pid_t worker, int printed,
                                 job_outcome *outcome) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != worker)
        _exit(EXIT_FAILURE);
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
    outcome->succeeded = brume_worker_job_run(job, &outcome->error);
    outcome->finished = true;
    _exit(EXIT_SUCCESS);
}

/* Resident memory that no file backs. A limit on address space would not do: thread pools and
 * sanitizers reserve far more than they use. */
static double measure_memory_bytes(pid_t process) {
    char text[128] = "";
    snprintf(text, sizeof text, "/proc/%d/statm", process);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    char *field = fgets(text, sizeof text, file);
    fclose(file);
    double pages[3] = {0}; /* mapped, resident, and resident from files */
    for (size_t i = 0; field && i < BRUME_COUNT(pages); i++)
        pages[i] = strtod(field, &field);
    return (pages[1] - pages[2]) * (double)sysconf(_SC_PAGESIZE);
}

static sigset_t child_signal(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signals;
}

/* False if the process had to be stopped. */
static bool watch_process(pid_t process, double memory_bytes, int *status) {
    const sigset_t signals = child_signal();
    while (waitpid(process, status, WNOHANG) == 0) {
        if (measure_memory_bytes(process) > memory_bytes ||
            brume_channel_is_closed(BRUME_CHANNEL_DESCRIPTOR)) {
            kill(process, SIGKILL);
            waitpid(process, status, 0);
            return false;
        }
        sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = WATCH_NANOSECONDS});
    }
    return true;
}

/* Passes on the start of what libraries printed, and keeps its first line. */
static void forward_printed(int printed, char *first_line, size_t first_line_bytes) {
    char text[8192];
    const ssize_t size = pread(printed, text, sizeof text - 1, 0);
    text[BRUME_MAX(size, 0)] = '\0';
    const brume_message_header header = {.kind = BRUME_MESSAGE_LOG, .code = BRUME_LOG_DEBUG};
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (!first_line[0])
            snprintf(first_line, first_line_bytes, " (%.200s)", line);
        brume_channel_send(BRUME_CHANNEL_DESCRIPTOR, header, line, -1);
    }
}

static bool fail_as_crash(int status, const char *printed, brume_error *error) {
    if (WIFEXITED(status))
        return brume_fail(error, BRUME_ERROR_PROCESS, "the transcoder gave up with status %d%s",
                          WEXITSTATUS(status), printed);
    if (WTERMSIG(status) == SIGKILL)
        return brume_fail(error, BRUME_ERROR_PROCESS,
                          "the transcoder was killed; the machine may be out of memory");
    return brume_fail(error, BRUME_ERROR_PROCESS,
                      "the transcoder crashed, so the file is probably damaged: %s%s",
                      strsignal(WTERMSIG(status)), printed);
}

static bool fork_job(const brume_worker_job *job, int printed, job_outcome *outcome,
                     brume_error *error) {
    *outcome = (job_outcome){.error = {BRUME_ERROR_PROCESS, "the transcoder failed"}};
    const pid_t worker = getpid(), process = printed < 0 ? -1 : fork();
    if (process < 0)
        return brume_fail(error, BRUME_ERROR_PROCESS, "cannot start the transcoder: %s",
                          strerror(errno));
    if (process == 0)
        become_job(job, worker, printed, outcome);

    int status = 0;
    const bool within_limit = watch_process(process, job->memory_bytes, &status);
    char first_line[256] = "";
    forward_printed(printed, first_line, sizeof first_line);
    if (!within_limit)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "transcoding needs more memory than the limit of %.0f MiB",
                          job->memory_bytes / (1 << 20));
    if (!outcome->finished)
        return fail_as_crash(status, first_line, error);
    *error = outcome->error;
    error->message[sizeof error->message - 1] = '\0';
    return outcome->succeeded;
}

static bool serve_job(const brume_transcoder *transcoders, job_outcome *outcome) {
    brume_worker_job job = {.transcoders = transcoders, .input_file = -1, .result_file = -1};
    if (!receive_job(&job)) {
        free_job(&job);
        return false;
    }
    brume_error error;
    const int printed = memfd_create("brume-printed", MFD_CLOEXEC);
    if (fork_job(&job, printed, outcome, &error))
        error = (brume_error){BRUME_OK, ""};
    close(printed);
    free_job(&job);
    const brume_message_header end = {.kind = BRUME_MESSAGE_END, .code = error.code};
    return brume_channel_send(BRUME_CHANNEL_DESCRIPTOR, end, error.message, -1);
}

static size_t count_waking_threads(void) {
    glob_t threads = {0};
    glob("/proc/self/task/*/stat", GLOB_NOSORT, NULL, &threads);
    size_t count = 0;
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        char text[128] = "";
        FILE *file = fopen(threads.gl_pathv[i], "re");
        if (!file)
            continue;
        const char *name_end = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
        count += name_end && strncmp(name_end, ") S", 3) != 0;
        fclose(file);
    }
    globfree(&threads);
    return count;
}

/* OpenVDB's logger starts threads as it loads, which then sleep for good. A lock that one holds at
 * a fork stays locked in the job. It takes two looks, because one thread may be waking another. */
static void let_library_threads_settle(void) {
    for (int waited = 0, quiet_looks = 0; quiet_looks < 2 && waited < SETTLE_MILLISECONDS;
         waited++) {
        quiet_looks = count_waking_threads() <= 1 ? quiet_looks + 1 : 0;
        if (quiet_looks == 0)
            usleep(1000);
    }
}

/* Jobs inherit all of this. */
static void prepare_process(void) {
    let_library_threads_settle();
    const sigset_t signals = child_signal();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* When the machine runs out of memory, the kernel should end a job and not its host. */
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

int brume_worker_main(int argument_count, char **arguments, const brume_transcoder *transcoders) {
    const char *argument = argument_count == 2 ? arguments[1] : "";
    if (strcmp(argument, "--version") == 0) {
        for (const brume_transcoder *transcoder = transcoders; transcoder->name; transcoder++)
            printf("%s: %s\n", transcoder->name, transcoder->version());
        return EXIT_SUCCESS;
    }
    if (strcmp(argument, BRUME_CHANNEL_ARGUMENT) != 0) {
        fputs("Brume starts this program itself. --version lists its transcoders.\n", stderr);
        return EXIT_USAGE;
    }
    prepare_process();
    job_outcome *outcome =
        mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outcome == MAP_FAILED)
        return EXIT_FAILURE;
    while (serve_job(transcoders, outcome))
        continue;
    return EXIT_SUCCESS;
}
