/* brume info: what a file holds. */
#include "cli/commands.h"

#include <stdio.h>

/* As JSON, which escapes whatever in a name could steer the terminal. */
static void print_value(const json_t *value) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    putchar('\n');
}

/* One line for each key, and one for each member of a list of objects. */
static void print_outline(json_t *description) {
    const char *key;
    json_t *value;
    json_object_foreach(description, key, value) {
        if (!json_is_object(json_array_get(value, 0))) {
            printf("%-20s ", key);
            print_value(value);
            continue;
        }
        puts(key);
        for (size_t index = 0; index < json_array_size(value); index++) {
            fputs("  ", stdout);
            print_value(json_array_get(value, index));
        }
    }
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    const char *text;
    if (!cli_check(cli, brume_file_describe(cli->context, arguments->inputs.items[0], &text)))
        return false;
    if (cli_arguments_flag(arguments, "json")) {
        puts(text);
        return true;
    }
    json_t *description = json_loads(text, 0, NULL);
    print_outline(description);
    json_decref(description);
    return true;
}

const cli_command cli_info_command = {
    .name = "info",
    .usage = "FILE [--json]",
    .summary = "Says what a model, volume, volume sequence, sky or texture holds.",
    .flags = (const cli_flag[]){{"json", NULL, "Prints one JSON object."}, {0}},
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
