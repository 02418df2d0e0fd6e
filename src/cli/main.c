#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const cli_command *find_command(cli_state *cli, const char *word) {
    const char *names[CLI_COMMAND_COUNT + 1] = {0};
    for (size_t index = 0; cli_commands[index]; index++)
        names[index] = cli_commands[index]->name;
    size_t index;
    brume_error error;
    if (brume_name_find(word, names, "command", BRUME_ERROR_ARGUMENT, &index, &error))
        return cli_commands[index];
    (void)cli_fail(cli, CLI_BAD_USAGE, "%s See \"brume --help\".", error.message);
    return NULL;
}

static void choose_verbosity(cli_state *cli, const cli_arguments *arguments) {
    if (cli_arguments_flag(arguments, "verbose"))
        cli->verbosity = BRUME_LOG_DEBUG;
    else if (cli_arguments_flag(arguments, "quiet"))
        cli->verbosity = BRUME_LOG_WARNING;
    cli->shows_progress = cli->verbosity >= BRUME_LOG_NOTE && isatty(STDERR_FILENO);
}

static void run_command(cli_state *cli, const cli_command *command, char *const *words) {
    cli_arguments arguments = {0};
    if (cli_open(cli) && cli_arguments_parse(cli, command, words, &arguments)) {
        choose_verbosity(cli, &arguments);
        if (cli_arguments_flag(&arguments, "help"))
            cli_help_command(command);
        else if (cli_arguments_apply(cli, &arguments))
            command->run(cli, &arguments);
    }
    cli_arguments_free(&arguments);
    cli_close(cli);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static void dispatch(cli_state *cli, char *const *words) {
    const cli_command *command = NULL;
    if (!words[0])
        (void)cli_fail(cli, CLI_BAD_USAGE, "a command is needed. See \"brume --help\".");
    else if (strcmp(words[0], "--version") == 0)
        printf("brume %s\n", brume_version());
    else if (asks_for_help(words[0]) && !words[1])
        cli_help_overview();
    else
        command = find_command(cli, words[asks_for_help(words[0]) ? 1 : 0]);

    if (command && asks_for_help(words[0]))
        cli_help_command(command);
    else if (command)
        run_command(cli, command, words + 1);
}

int main(int count, char **words) {
    /* Whole lines stay whole when several runs share a log. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    cli_state cli = {.verbosity = BRUME_LOG_NOTE};
    dispatch(&cli, count > 0 ? words + 1 : words);
    if (fflush(stdout) != 0 || ferror(stdout))
        (void)cli_fail(&cli, CLI_FAILED, "standard output: %s", strerror(errno));
    return (int)cli.status;
}
