/* brume pack: VDB files into a packed volume. */
#include "base/file.h"
#include "cli/commands.h"

static bool read_fps(cli_state *cli, const char *text, double *fps) {
    if (text && !cli_check_usage(cli, brume_context_set_option(cli->context, "fps", text)))
        return false;
    *fps = cli_option_number(cli, "fps");
    return true;
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    brume_pack_desc desc = {
        .struct_size = sizeof desc,
        .input_path = arguments->inputs.items[0],
        .grid_name = cli_arguments_flag(arguments, "grid"),
    };
    if (!cli_arguments_output(cli, arguments, &desc.output_path) ||
        !cli_arguments_bits(cli, arguments, &desc.bits) ||
        !read_fps(cli, cli_arguments_flag(arguments, "fps"), &desc.fps))
        return false;
    if (!brume_path_has_extension(desc.output_path, ".bvol"))
        return cli_fail(cli, CLI_BAD_USAGE, "%s: a packed volume's name must end in .bvol",
                        desc.output_path);
    return cli_check_writable(cli, desc.output_path) &&
           cli_check(cli, brume_pack(cli->context, &desc));
}

const cli_command cli_pack_command = {
    .name = "pack",
    .usage = "INPUT -o OUT.bvol [OPTION...]",
    .summary = "Packs a .vdb file, or a name_####.vdb sequence, into one .bvol file.",
    .flags =
        (const cli_flag[]){
            {"output", "FILE", "The .bvol file to write."},
            {"grid", "NAME", "The grid that is the density. By default the likeliest."},
            {"bits", "N", "Bits for a sample of density: 2, 4 or 8. Default: 4."},
            {"fps", "N", "The sequence's frames a second. Default: 24."},
            {0},
        },
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
