#include "cli/help.h"

#include "api/option_info.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

enum {
    TEXT_COLUMN = 26,
    LAST_COLUMN = 80
};

/* Prints a term, and its text in a column beside it. */
static void print_entry(const char *term, const char *text) {
    int column = printf("  %s", term);
    for (bool is_first = true; *text; is_first = false) {
        int length = (int)strcspn(text, " ");
        if (is_first ? column >= TEXT_COLUMN - 1 : column + 1 + length > LAST_COLUMN) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", BRUME_MAX(TEXT_COLUMN - column, 1), "", length, text);
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

void cli_list_flags(const cli_flag *flags, cli_entry_printer *print) {
    for (const cli_flag *flag = flags; flag && flag->name; flag++) {
        char *term = brume_format("%s--%s %s", strcmp(flag->name, "output") == 0 ? "-o, " : "",
                                  flag->name, flag->value_name ? flag->value_name : "");
        print(term, flag->help);
        free(term);
    }
}

/* The caller frees it. */
static char *describe_default(const brume_option_info *row) {
    if (!row->default_value)
        return brume_format("From low to ultra quality: %s, %s, %s, %s.", row->presets[0],
                            row->presets[1], row->presets[2], row->presets[3]);
    return *row->default_value ? brume_format("Default: %s.", row->default_value)
                               : brume_format("%s", "");
}

void cli_list_table(const char *before_group, cli_entry_printer *print) {
    const char *group = "";
    for (size_t index = 0; index < brume_option_count(); index++) {
        brume_option_info row = brume_option_info_at(index);
        if (strcmp(row.group, group) != 0)
            printf("%s%s:\n", before_group, row.group);
        group = row.group;
        char *term = brume_format("--%s%s", row.name, row.is_switch ? "[=false]" : " VALUE");
        for (char *joint = term; (joint = strchr(joint, '_'));)
            *joint = '-';
        char *fallback = describe_default(&row);
        char *text = row.is_switch
                         ? brume_format("%s %s", row.help, fallback)
                         : brume_format("%s It takes %s. %s", row.help, row.accepts, fallback);
        print(term, text);
        free(text);
        free(fallback);
        free(term);
    }
}

void cli_help_overview(void) {
    puts("Brume renders models and volumes on any Vulkan device.\n\n"
         "Usage: brume COMMAND [ARGUMENT...]\n\n"
         "  brume demo -o demo.png\n"
         "  brume render hall.glb smoke.vdb -o out.png\n\n"
         "Commands:");
    for (const cli_command *const *commands = cli_commands; *commands; commands++)
        print_entry((*commands)->name, (*commands)->summary);
    puts("\n\"brume COMMAND --help\" lists a command's options, and \"brume --version\" names the\n"
         "release. The exit status is 0 when done, 1 for bad input or a failed run, and 2\n"
         "for bad usage.");
}

void cli_help_command(const cli_command *command) {
    printf("Usage: brume %s %s\n\n%s\n\nOptions:\n", command->name, command->usage,
           command->summary);
    cli_list_flags(command->flags, print_entry);
    cli_list_flags(command->shared_flags, print_entry);
    cli_list_flags(cli_common_flags, print_entry);
    if (command->takes_table)
        cli_list_table("\n", print_entry);
}
