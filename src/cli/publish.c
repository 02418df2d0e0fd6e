/* brume publish: a source and all that it names, to a content service. */
#include "cli/commands.h"
#include "cli/network.h"

#include <inttypes.h>
#include <stdio.h>

static bool run(cli_state *cli, const cli_arguments *arguments) {
    const brume_publish_desc desc = {.struct_size = sizeof desc,
                                     .path = arguments->inputs.items[0],
                                     .url = arguments->inputs.items[1],
                                     .token = cli_token()};
    if (!desc.token)
        return cli_fail(cli, CLI_BAD_USAGE, "set BRUME_TOKEN to the service's token");
    uint64_t version;
    const brume_result result = brume_publish(cli->context, &desc, &version);
    if (result == BRUME_OK)
        printf("%s/%" PRIu64 "\n", desc.url, version);
    return result == BRUME_ERROR_ARGUMENT ? cli_check_usage(cli, result) : cli_check(cli, result);
}

const cli_command cli_publish_command = {
    .name = "publish",
    .usage = "INPUT http://HOST:PORT/v1/assets/ID",
    .summary = "Uploads a model, picture or volume to a content service, and prints its URL.",
    .least_inputs = 2,
    .most_inputs = 2,
    .run = run,
};
