#include "cli/commands.h"
#include "cli/help.h"
#include "cli/reference.h"

#include <stdio.h>

/* To roff, a leading point starts a request, and a plain hyphen is not the one on a keyboard. */
static void print_line(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            putchar('\\');
        putchar(*text);
    }
    putchar('\n');
}

static void print_entry(const char *term, const char *text) {
    puts(".TP\n.B");
    print_line(term);
    print_line(text);
}

static void print_command(const cli_command *command) {
    printf(".SS brume %s\n", command->name);
    char *usage = brume_format("brume %s %s", command->name, command->usage);
    print_entry(usage, command->summary);
    free(usage);
    if (command->takes_table)
        puts("It takes the options of rendering.");
    cli_list_flags(command->flags, print_entry);
    cli_list_flags(command->shared_flags, print_entry);
}

void cli_print_manual_page(void) {
    printf(".TH BRUME 1 \"\" \"Brume %s\"\n", brume_version());
    puts(".SH NAME\nbrume \\- render models and volumes on any Vulkan device\n"
         ".SH SYNOPSIS\n.B brume\n.IR \"COMMAND \" [ ARGUMENT ...]\n"
         ".SH DESCRIPTION\nBrume renders glTF models and OpenVDB volumes, in real time or to "
         "files.\n"
         "It chooses a camera, light and exposure for whatever has none.\n.SH COMMANDS");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);
    puts(".SH OPTIONS OF EVERY COMMAND");
    cli_list_flags(cli_common_flags, print_entry);
    puts(".SH OPTIONS OF RENDERING");
    cli_list_table(".SS ", print_entry);
    puts(".SH ENVIRONMENT");
    print_entry("BRUME_CACHE", "The folder for converted files; by default ~/.cache/brume.");
    print_entry("BRUME_TOKEN", "The content service's token.");
    puts(".SH EXIT STATUS\n0 when done, 1 for bad input or a failed run, and 2 for bad usage.\n"
         ".SH SEE ALSO\nThe manual, which is installed in\n.IR share/doc/brume .");
}
