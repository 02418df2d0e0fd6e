#include "support/program.h"

#include "support/support.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

program_run program_start(const char *const *arguments) {
    int flags = O_WRONLY | O_CREAT | O_TRUNC;
    test_path output = scratch_path("stdout"), errors = scratch_path("stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.text, flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.text, flags, 0600);

    /* A test that is run in the background would otherwise hand down an ignored SIGINT. */
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    program_run run = {0};
    int failure = posix_spawnp(&run.process, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(failure, 0);
    return run;
}

static void read_stream(const char *name, char *text, size_t size) {
    FILE *file = fopen(scratch_path(name).text, "r");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = 0;
    fclose(file);
}

program_run program_wait(program_run started) {
    int status;
    assert_int_equal(waitpid(started.process, &status, 0), started.process);
    started.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_stream("stdout", started.output, sizeof started.output);
    read_stream("stderr", started.errors, sizeof started.errors);
    return started;
}
