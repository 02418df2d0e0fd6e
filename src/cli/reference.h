/* References that are made from the commands and the option table, on standard output. */
#pragma once

void cli_print_manual_page(void);
void cli_print_bash_completion(void);
