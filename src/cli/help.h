/* The text of --help, on standard output. */
#pragma once

#include "cli/arguments.h"

/* `commands` ends with a null. */
void cli_help_overview(const cli_command *const *commands);
void cli_help_command(const cli_command *command);
