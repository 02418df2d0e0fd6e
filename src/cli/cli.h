/* What the commands share: a context, the terminal and the exit status.
 *
 * Commands reach Brume through the public headers alone, and the service and the viewer through
 * their own. From base/ they take only plumbing that any program needs: memory, text and files. */
#pragma once

#include "base/error.h"

#include <brume/brume.h>
#include <jansson.h>

typedef enum cli_status {
    CLI_DONE = 0,
    CLI_FAILED = 1, /* bad input, or a failed run */
    CLI_BAD_USAGE = 2,
} cli_status;

/* A function that can fail returns false, having printed the cause and set `status`. */
typedef struct cli_state {
    brume_context *context;
    cli_status status;
    brume_log_level verbosity; /* the last level that is printed */
    bool shows_progress, is_progress_on_screen;
} cli_state;

/* Gives the state a new context, in place of any that it has. */
bool cli_open(cli_state *cli);
void cli_close(cli_state *cli);

void cli_print(cli_state *cli, brume_log_level level, const char *format, ...) BRUME_PRINTF(3);
void cli_progress(cli_state *cli, const char *label, float fraction);

/* For `return cli_fail(...)`. It is a macro so that static analysis sees the false. */
#define cli_fail(cli, exit_status, ...)                                                            \
    (cli_print((cli), BRUME_LOG_ERROR, __VA_ARGS__), (cli)->status = (exit_status), false)

/* Takes the result of a call on the context. */
bool cli_check(cli_state *cli, brume_result result);
/* The same for a call that can only fail by what the user typed. */
bool cli_check_usage(cli_state *cli, brume_result result);

/* `name` must be in the option table. The text lives until the next of these calls. */
const char *cli_option_text(cli_state *cli, const char *name);
double cli_option_number(cli_state *cli, const char *name);
bool cli_option_is_given(cli_state *cli, const char *name);

/* Finds out, before long work, whether its result can be saved. It leaves nothing behind. */
bool cli_check_writable(cli_state *cli, const char *path);
bool cli_write_json(cli_state *cli, const char *path, const json_t *json);
