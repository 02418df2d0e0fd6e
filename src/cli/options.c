/* brume options: the option table as a reference page. docs/options.md is its output. */
#include "cli/commands.h"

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

static bool run(cli_state *cli, const cli_arguments *arguments) {
    (void)cli;
    (void)arguments;
    puts("# Options\n\n"
         "Give an option as `--NAME VALUE` or `--set NAME=VALUE` on the command line, under "
         "`render` in a\nscene file, or to `brume_context_set_option`. The command line wins over "
         "the scene file, and\nboth win over the `quality` preset. In a name, `-` and `_` are the "
         "same. Four defaults are those\nof `low`, `medium`, `high` and `ultra` quality.\n\n"
         "`brume options` prints this page.");
    const char *group = "";
    for (size_t index = 0; index < brume_option_count(); index++) {
        brume_option_info row = cli_table_row(index);
        if (strcmp(row.group, group) != 0)
            printf("\n## %s\n\n| Option | Meaning | Takes | Default |\n|---|---|---|---|\n",
                   row.group);
        group = row.group;
        print_row(&row);
    }
    return true;
}

const cli_command cli_options_command = {
    .name = "options",
    .usage = "",
    .summary = "Prints the option table as Markdown.",
    .flags = (const cli_flag[]){{0}},
    .run = run,
};
