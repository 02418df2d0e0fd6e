/* brume slim: a model's levels of detail, as glTF. */
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"

#include <math.h>
#include <stdio.h>

static bool read_triangles(cli_state *cli, const char *text, uint64_t *count) {
    if (!text)
        return true;
    double number;
    const char *rest = brume_number_parse(text, &number);
    if (!rest || *rest || number < 1 || number != floor(number))
        return cli_fail(cli, CLI_BAD_USAGE, "--triangles takes a whole number above 0, not \"%s\"",
                        text);
    *count = (uint64_t)fmin(number, 1e18);
    return true;
}

static bool check_output(cli_state *cli, const brume_slim_desc *desc) {
    const char *path = desc->output_path;
    const bool is_file = brume_path_has_extension(path, ".glb");
    if (desc->triangle_count && !is_file)
        return cli_fail(cli, CLI_BAD_USAGE, "%s: with --triangles, the name must end in .glb",
                        path);
    if (!desc->triangle_count && (is_file || brume_path_has_extension(path, ".gltf")))
        return cli_fail(cli, CLI_BAD_USAGE,
                        "%s: name a folder for all levels, or a .glb file with --triangles for one",
                        path);
    return true;
}

static void print_table(const json_t *table) {
    const json_t *levels = json_object_get(table, "levels");
    printf("%-8s %12s %12s %12s\n", "level", "triangles", "bytes", "error");
    printf("%-8s %12lld\n", "source",
           brume_json_integer(json_object_get(table, "source"), "triangles"));
    for (size_t index = 0; index < json_array_size(levels); index++) {
        const json_t *level = json_array_get(levels, index);
        printf("lod%-5zu %12lld %12lld %12.3g\n", index, brume_json_integer(level, "triangles"),
               brume_json_integer(level, "bytes"), brume_json_number(level, "error"));
    }
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    brume_slim_desc desc = {
        .struct_size = sizeof desc,
        .input_path = arguments->inputs.items[0],
        .keep_interiors = cli_arguments_flag(arguments, "keep-interiors"),
        .compress = cli_arguments_flag(arguments, "compress"),
    };
    const char *text;
    if (!cli_arguments_output(cli, arguments, &desc.output_path) ||
        !read_triangles(cli, cli_arguments_flag(arguments, "triangles"), &desc.triangle_count) ||
        !check_output(cli, &desc) || !cli_check(cli, brume_slim(cli->context, &desc, &text)))
        return false;
    json_t *table = json_loads(text, 0, NULL);
    print_table(table);
    json_decref(table);
    return true;
}

const cli_command cli_slim_command = {
    .name = "slim",
    .usage = "INPUT -o FOLDER [OPTION...]",
    .summary = "Writes a model's levels of detail as glTF.",
    .flags =
        (const cli_flag[]){
            {"output", "PATH", "The folder for all levels; with --triangles, the .glb file."},
            {"triangles", "N", "Writes one level of at most N triangles, instances counted."},
            {"keep-interiors", NULL, "Keeps the surfaces that cannot be seen from outside."},
            {"compress", NULL, "Compresses meshes and animations with EXT_meshopt_compression."},
            {0},
        },
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
