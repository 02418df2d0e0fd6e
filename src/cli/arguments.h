/* The words after a command's name. */
#pragma once

#include "base/memory.h"
#include "cli/cli.h"

/* An option of one command that is not in the option table. */
typedef struct cli_flag {
    const char *name;
    const char *value_name; /* null if it takes no value */
    const char *help;
} cli_flag;

typedef struct cli_setting {
    char *name;
    const char *value;
    bool is_flag; /* else it is for the option table */
} cli_setting;

typedef struct cli_arguments {
    BRUME_ARRAY(const char *) inputs;
    BRUME_ARRAY(cli_setting) settings; /* in the order given */
} cli_arguments;

typedef struct cli_command {
    const char *name, *usage, *summary;
    const cli_flag *flags, *shared_flags; /* each is null, or ends with a zeroed one */
    bool takes_table;                     /* each row of the option table is an option too */
    size_t least_inputs, most_inputs;
    bool (*run)(cli_state *cli, const cli_arguments *arguments);
} cli_command;

/* Those of every command. */
extern const cli_flag cli_common_flags[];

/* `words` ends with a null, and must outlive the result. Free the result even after a failure. */
bool cli_arguments_parse(cli_state *cli, const cli_command *command, char *const *words,
                         cli_arguments *arguments);
void cli_arguments_free(cli_arguments *arguments);

/* The flag's last value: "true" if it takes none, and null if it is not given. */
const char *cli_arguments_flag(const cli_arguments *arguments, const char *name);

/* Leaves `*number` as it is if the flag is not given. It may have a unit such as M. */
bool cli_arguments_number(cli_state *cli, const cli_arguments *arguments, const char *name,
                          double least, double most, double *number);

/* The same for --bits. */
bool cli_arguments_bits(cli_state *cli, const cli_arguments *arguments, uint32_t *bits);

/* Hands the table's options to the context. */
bool cli_arguments_apply(cli_state *cli, const cli_arguments *arguments);

/* The path after -o, which must be given. */
bool cli_arguments_output(cli_state *cli, const cli_arguments *arguments, const char **path);
/* Fails if writing to `path` would replace an input. */
bool cli_arguments_protect(cli_state *cli, const cli_arguments *arguments, const char *path);
/* Refuses an input that is given twice, under any name. */
bool cli_arguments_check_distinct(cli_state *cli, const cli_arguments *arguments);
