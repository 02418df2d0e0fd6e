#include "cli/arguments.h"

#include "api/option_info.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

const cli_flag cli_common_flags[] = {
    {"set", "KEY=VALUE", "Sets any row of the option table."},
    {"quiet", NULL, "Prints only errors and warnings."},
    {"verbose", NULL, "Also prints the transcoders' debug messages."},
    {"help", NULL, "Prints this help."},
    {0},
};

typedef struct known_option {
    const char *name;
    bool is_flag, takes_value;
} known_option;

/* The option that `name` is, or else the nearest one. */
static known_option nearest_option(const cli_command *command, const char *name) {
    BRUME_ARRAY(known_option) options = {0};
    const cli_flag *const lists[] = {command->flags, command->shared_flags, cli_common_flags};
    for (size_t list = 0; list < BRUME_COUNT(lists); list++)
        for (const cli_flag *flag = lists[list]; flag && flag->name; flag++)
            brume_array_push(&options, (known_option){flag->name, true, flag->value_name != NULL});
    for (size_t index = 0; command->takes_table && index < brume_option_count(); index++) {
        brume_option_info row = brume_option_info_at(index);
        brume_array_push(&options, (known_option){row.name, false, !row.is_switch});
    }

    const char **names = brume_allocate(options.count + 1, sizeof *names);
    for (size_t index = 0; index < options.count; index++)
        names[index] = options.items[index].name;
    const char *nearest = brume_nearest_name(name, names);
    known_option found = {.name = nearest};
    for (size_t index = 0; index < options.count; index++)
        if (names[index] == nearest)
            found = options.items[index];
    free(names);
    free(options.items);
    return found;
}

/* The name in "--name", "--name=value" or "-o", which the caller frees. */
static char *option_name(const char *word) {
    if (strcmp(word, "-o") == 0)
        word = "output";
    else if (strcmp(word, "-h") == 0)
        word = "help";
    word += strspn(word, "-");
    return brume_format("%.*s", (int)strcspn(word, "="), word);
}

static bool is_truth_value(const char *word) {
    return word && (strcmp(word, "true") == 0 || strcmp(word, "false") == 0);
}

static bool split_assignment(cli_state *cli, cli_setting *setting) {
    const char *equals = strchr(setting->value, '=');
    if (!equals)
        return cli_fail(cli, CLI_BAD_USAGE, "--set takes KEY=VALUE, not \"%s\"", setting->value);
    free(setting->name);
    setting->name = brume_format("%.*s", (int)(equals - setting->value), setting->value);
    setting->value = equals + 1;
    setting->is_flag = false;
    return true;
}

/* Leaves `*cursor` at the last word that it used. */
static bool parse_option(cli_state *cli, const cli_command *command, char *const **cursor,
                         cli_setting *setting) {
    const char *word = **cursor, *next = (*cursor)[1], *equals = strchr(word, '=');
    *setting = (cli_setting){.name = option_name(word), .value = equals ? equals + 1 : "true"};
    known_option option = nearest_option(command, setting->name);
    if (!brume_names_match(option.name, setting->name))
        return cli_fail(cli, CLI_BAD_USAGE, "unknown option \"%s\"; did you mean \"--%s\"?", word,
                        option.name);
    setting->is_flag = option.is_flag;
    if (equals && option.is_flag && !option.takes_value)
        return cli_fail(cli, CLI_BAD_USAGE, "--%s takes no value", option.name);
    if (!equals && option.takes_value && (!next || strncmp(next, "--", 2) == 0))
        return cli_fail(cli, CLI_BAD_USAGE, "%s needs a value", word);
    if (!equals && (option.takes_value || (!option.is_flag && is_truth_value(next))))
        setting->value = *++*cursor;
    return strcmp(option.name, "set") != 0 || split_assignment(cli, setting);
}

static bool check_input_count(cli_state *cli, const cli_command *command,
                              const cli_arguments *arguments) {
    if (arguments->inputs.count < command->least_inputs)
        return cli_fail(cli, CLI_BAD_USAGE, "an input is needed. Usage: brume %s %s", command->name,
                        command->usage);
    if (arguments->inputs.count > command->most_inputs)
        return cli_fail(cli, CLI_BAD_USAGE, "\"%s\" is one input too many. Usage: brume %s %s",
                        arguments->inputs.items[command->most_inputs], command->name,
                        command->usage);
    return true;
}

bool cli_arguments_parse(cli_state *cli, const cli_command *command, char *const *words,
                         cli_arguments *arguments) {
    *arguments = (cli_arguments){0};
    bool options_ended = false;
    for (; *words; words++) {
        if (options_ended || (*words)[0] != '-') {
            brume_array_push(&arguments->inputs, *words);
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
        } else {
            cli_setting setting;
            bool parsed = parse_option(cli, command, &words, &setting);
            brume_array_push(&arguments->settings, setting);
            if (!parsed)
                return false;
        }
    }
    return cli_arguments_flag(arguments, "help") || check_input_count(cli, command, arguments);
}

void cli_arguments_free(cli_arguments *arguments) {
    for (size_t index = 0; index < arguments->settings.count; index++)
        free(arguments->settings.items[index].name);
    free(arguments->settings.items);
    free(arguments->inputs.items);
}

const char *cli_arguments_flag(const cli_arguments *arguments, const char *name) {
    const char *value = NULL;
    for (size_t index = 0; index < arguments->settings.count; index++) {
        const cli_setting *setting = &arguments->settings.items[index];
        if (setting->is_flag && brume_names_match(setting->name, name))
            value = setting->value;
    }
    return value;
}

bool cli_arguments_number(cli_state *cli, const cli_arguments *arguments, const char *name,
                          double least, double most, double *number) {
    const char *text = cli_arguments_flag(arguments, name);
    const char *rest = text ? brume_number_parse(text, number) : NULL;
    return !text ||
           (rest && (!*rest || brume_size_parse(text, number)) && *number >= least &&
            *number <= most) ||
           cli_fail(cli, CLI_BAD_USAGE, "--%s takes a number from %g to %g, not \"%s\"", name,
                    least, most, text);
}

bool cli_arguments_bits(cli_state *cli, const cli_arguments *arguments, uint32_t *bits) {
    const char *text = cli_arguments_flag(arguments, "bits");
    if (!text)
        return true;
    if (strlen(text) != 1 || !strchr("248", text[0]))
        return cli_fail(cli, CLI_BAD_USAGE, "--bits takes 2, 4 or 8, not \"%s\"", text);
    *bits = (uint32_t)(text[0] - '0');
    return true;
}

bool cli_arguments_apply(cli_state *cli, const cli_arguments *arguments) {
    for (size_t index = 0; index < arguments->settings.count; index++) {
        const cli_setting *setting = &arguments->settings.items[index];
        if (!setting->is_flag &&
            !cli_check_usage(cli,
                             brume_context_set_option(cli->context, setting->name, setting->value)))
            return false;
    }
    return true;
}

bool cli_arguments_output(cli_state *cli, const cli_arguments *arguments, const char **path) {
    *path = cli_arguments_flag(arguments, "output");
    if (!*path)
        return cli_fail(cli, CLI_BAD_USAGE, "name the output with -o FILE");
    return cli_arguments_protect(cli, arguments, *path);
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool cli_arguments_check_distinct(cli_state *cli, const cli_arguments *arguments) {
    struct stat *files = brume_allocate(arguments->inputs.count + 1, sizeof *files);
    const char *repeated = NULL;
    for (size_t index = 0; index < arguments->inputs.count; index++) {
        const char *path = arguments->inputs.items[index];
        const bool exists = stat(path, &files[index]) == 0;
        for (size_t earlier = 0; earlier < index; earlier++)
            if (exists ? is_same_file(&files[earlier], &files[index])
                       : strcmp(arguments->inputs.items[earlier], path) == 0)
                repeated = path;
    }
    free(files);
    return !repeated || cli_fail(cli, CLI_BAD_USAGE, "%s: it is given twice", repeated);
}

bool cli_arguments_protect(cli_state *cli, const cli_arguments *arguments, const char *path) {
    struct stat output, input;
    if (stat(path, &output) != 0)
        return true;
    for (size_t index = 0; index < arguments->inputs.count; index++)
        if (stat(arguments->inputs.items[index], &input) == 0 && is_same_file(&input, &output))
            return cli_fail(cli, CLI_BAD_USAGE, "%s: it is an input, and would be overwritten",
                            path);
    return true;
}
