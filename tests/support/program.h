/* Running a program from a test, without a shell. */
#pragma once

#include <sys/types.h>

typedef struct program_run {
    pid_t process;
    int status; /* the exit status, or 128 plus the signal that ended it */
    char output[32768], errors[16384];
} program_run;

/* `arguments` ends with a null. The program is looked up in PATH and gets this process's
 * environment. Only one may be running at a time. */
program_run program_start(const char *const *arguments);
program_run program_wait(program_run started);

#define RUN_PROGRAM(...) program_wait(program_start((const char *const[]){__VA_ARGS__, NULL}))
