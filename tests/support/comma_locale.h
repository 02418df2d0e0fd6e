/* A locale whose numbers have a decimal comma, as a host may have chosen. */
#pragma once

/* Skips the test if it cannot. `setlocale(LC_NUMERIC, "C")` undoes it. */
void use_comma_locale(void);
