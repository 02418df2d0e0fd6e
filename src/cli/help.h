/* The text of --help, on standard output. */
#pragma once

#include "cli/arguments.h"

void cli_help_overview(void);
void cli_help_command(const cli_command *command);

/* An option as it is typed, and what it does. */
typedef void cli_entry_printer(const char *term, const char *text);
void cli_list_flags(const cli_flag *flags, cli_entry_printer *print);
/* Each group's name has a line of its own, which starts with `before_group`. */
void cli_list_table(const char *before_group, cli_entry_printer *print);
