/* brume options: references of the options. docs/options.md is its plain output. */
#include "api/option_info.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/reference.h"

#include <stdio.h>
#include <string.h>

static void print_row(const brume_option_info *row) {
    printf("| `%s` | %s | %s | ", row->name, row->help, row->accepts);
    if (!row->default_value)
        printf("`%s`, `%s`, `%s`, `%s` by quality", row->presets[0], row->presets[1],
               row->presets[2], row->presets[3]);
    else if (*row->default_value)
        printf("`%s`", row->default_value);
    puts(" |");
}

static void print_markdown(void) {
    puts("# Options\n\n"
         "Give an option as `--NAME VALUE` or `--set NAME=VALUE` on the command line, under "
         "`render` in a\nscene file, or to `brume_context_set_option`. The command line wins over "
         "the scene file, and\nboth win over the `quality` preset. In a name, `-` and `_` are the "
         "same. Four defaults are those\nof `low`, `medium`, `high` and `ultra` quality.\n\n"
         "`brume options` prints this page.");
    const char *group = "";
    for (size_t index = 0; index < brume_option_count(); index++) {
        brume_option_info row = brume_option_info_at(index);
        if (strcmp(row.group, group) != 0)
            printf("\n## %s\n\n| Option | Meaning | Takes | Default |\n|---|---|---|---|\n",
                   row.group);
        group = row.group;
        print_row(&row);
    }
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    static const char *const names[] = {"markdown", "man", "bash", NULL};
    static void (*const printers[])(void) = {print_markdown, cli_print_manual_page,
                                             cli_print_bash_completion};
    const char *form = cli_arguments_flag(arguments, "as");
    size_t index = 0;
    brume_error error;
    if (form && !brume_name_find(form, names, "form", BRUME_ERROR_ARGUMENT, &index, &error))
        return cli_fail(cli, CLI_BAD_USAGE, "%s", error.message);
    printers[index]();
    return true;
}

const cli_command cli_options_command = {
    .name = "options",
    .usage = "[--as FORM]",
    .summary = "Prints a reference of the options.",
    .flags =
        (const cli_flag[]){
            {"as", "FORM",
             "markdown (the default), man for the manual page, or bash for completions."},
            {0}},
    .run = run,
};
