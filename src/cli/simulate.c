/* brume simulate: a scene's fluid into a packed volume, or a sequence of VDB files. */
#include "base/file.h"
#include "cli/commands.h"
#include "cli/shot.h"

static bool choose_volume(cli_state *cli, const cli_arguments *arguments, brume_document scene,
                          brume_volume *volume) {
    double index = -1;
    return cli_arguments_number(cli, arguments, "volume", 0, 1e9, &index) &&
           (index < 0 || cli_check(cli, brume_document_object(cli->context, scene, "volumes",
                                                              (size_t)index, &volume->id)));
}

static bool choose_frames(cli_state *cli, brume_simulate_desc *desc) {
    const cli_shot shot = cli_shot_from_options(cli);
    desc->first_frame = shot.first;
    desc->frame_count = (uint32_t)shot.count;
    return shot.count > 0 || cli_fail(cli, CLI_BAD_USAGE, "choose the frames with --frames A-B");
}

static bool run(cli_state *cli, const cli_arguments *arguments) {
    const brume_document_desc file = {.struct_size = sizeof file,
                                      .path = arguments->inputs.items[0]};
    brume_simulate_desc desc = {.struct_size = sizeof desc};
    brume_document scene;
    if (!cli_arguments_output(cli, arguments, &desc.output_path) ||
        !cli_arguments_bits(cli, arguments, &desc.bits))
        return false;
    if (!brume_path_has_extension(file.path, ".json"))
        return cli_fail(cli, CLI_BAD_USAGE, "%s: a fluid is described in a scene file (.json)",
                        file.path);
    return cli_check_writable(cli, desc.output_path) && cli_attach(cli, arguments) &&
           cli_check(cli, brume_document_create(cli->context, &file, &scene)) &&
           choose_volume(cli, arguments, scene, &desc.volume) && choose_frames(cli, &desc) &&
           cli_check(cli, brume_simulate(cli->context, &desc));
}

const cli_command cli_simulate_command = {
    .name = "simulate",
    .usage = "SCENE -o OUT --frames A-B [OPTION...]",
    .summary = "Bakes a scene file's fluid into a .bvol file or a sequence of VDB files.",
    .flags =
        (const cli_flag[]){
            {"output", "FILE", "A .bvol file, or .vdb files with #### for the frame's number."},
            {"volume", "N",
             "Its place among the scene's volumes, from 0. Default: the first fluid."},
            {"bits", "N", "Bits for a sample of density in a .bvol: 2, 4 or 8. Default: 8."},
            {0},
        },
    .takes_table = true,
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
