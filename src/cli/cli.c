#include "cli/cli.h"

#include "base/file.h"
#include "base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    BAR_COLUMNS = 20,
    LABEL_COLUMNS = 48
};

/* Names come from files, and must not be able to steer the terminal. */
static void print_plain(const char *text, size_t most_bytes) {
    for (size_t index = 0; index < most_bytes && text[index]; index++)
        fputc(iscntrl((unsigned char)text[index]) && text[index] != '\n' ? '?' : text[index],
              stderr);
}

static void erase_progress(cli_state *cli) {
    if (cli->is_progress_on_screen)
        fputs("\r\033[K", stderr);
    cli->is_progress_on_screen = false;
}

void cli_print(cli_state *cli, brume_log_level level, const char *format, ...) {
    static const char *const prefixes[] = {
        [BRUME_LOG_ERROR] = "error: ",
        [BRUME_LOG_WARNING] = "warning: ",
        [BRUME_LOG_NOTE] = "",
        [BRUME_LOG_DEBUG] = "",
    };
    if (level > cli->verbosity)
        return;
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    erase_progress(cli);
    fprintf(stderr, "brume: %s", prefixes[level]);
    print_plain(message, sizeof message);
    fputc('\n', stderr);
}

void cli_progress(cli_state *cli, const char *label, float fraction) {
    erase_progress(cli);
    if (cli->shows_progress && fraction < 1) {
        fprintf(stderr, "[%-*.*s] %2d%% ", BAR_COLUMNS, (int)(fraction * BAR_COLUMNS),
                "####################", (int)(fraction * 100));
        print_plain(brume_path_name(label), LABEL_COLUMNS);
        cli->is_progress_on_screen = true;
    }
    fflush(stderr);
}

/* An error is printed where its result is checked, so that a run ends with exactly one. */
static void on_message(void *user, brume_log_level level, const char *message) {
    if (level != BRUME_LOG_ERROR)
        cli_print(user, level, "%s", message);
}

static void on_progress(void *user, const char *label, float fraction) {
    cli_progress(user, label, fraction);
}

bool cli_open(cli_state *cli) {
    cli_close(cli);
    brume_context_desc desc = {
        .struct_size = sizeof desc, .log = on_message, .progress = on_progress, .user = cli};
    brume_result result = brume_context_create(&desc, &cli->context);
    return result == BRUME_OK || cli_fail(cli, CLI_FAILED, "%s", brume_result_message(result));
}

void cli_close(cli_state *cli) {
    brume_context_destroy(cli->context);
    cli->context = NULL;
    erase_progress(cli);
}

bool cli_check(cli_state *cli, brume_result result) {
    return result == BRUME_OK || cli_fail(cli, CLI_FAILED, "%s", brume_context_error(cli->context));
}

bool cli_check_usage(cli_state *cli, brume_result result) {
    return result == BRUME_OK ||
           cli_fail(cli, CLI_BAD_USAGE, "%s", brume_context_error(cli->context));
}

static brume_option_state option_state(cli_state *cli, const char *name) {
    brume_option_state state = {.struct_size = sizeof state};
    brume_result result = brume_context_get_option(cli->context, name, &state);
    assert(result == BRUME_OK);
    (void)result;
    return state;
}

const char *cli_option_text(cli_state *cli, const char *name) {
    return option_state(cli, name).value;
}

double cli_option_number(cli_state *cli, const char *name) {
    return strtod(cli_option_text(cli, name), NULL);
}

bool cli_option_is_given(cli_state *cli, const char *name) {
    return option_state(cli, name).is_given;
}

bool cli_check_writable(cli_state *cli, const char *path) {
    brume_draft draft;
    brume_error error;
    if (!brume_draft_begin(path, &draft, &error))
        return cli_fail(cli, CLI_FAILED, "%s", error.message);
    brume_draft_discard(&draft);
    return true;
}

bool cli_write_json(cli_state *cli, const char *path, const json_t *json) {
    char *body = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    char *text = brume_format("%s\n", body);
    brume_error error;
    bool written = true;
    if (strcmp(path, "-") == 0)
        fputs(text, stdout);
    else
        written = brume_file_write(path, (brume_bytes){text, strlen(text)}, &error);
    free(text);
    free(body);
    return written || cli_fail(cli, CLI_FAILED, "%s", error.message);
}
