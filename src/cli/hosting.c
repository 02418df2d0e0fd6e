#include "cli/hosting.h"

#include "base/jobs.h"
#include "cli/network.h"

#include <math.h>
#include <stdio.h>

static const double TICK_SECONDS = 1.0 / 60;

static bool play(cli_state *cli, brume_host *host, const char *url, const sigset_t *signals) {
    const double start_seconds = brume_clock_seconds(), first = cli_option_number(cli, "time");
    bool is_announced = false;
    for (double wait_seconds = 0;
         sigtimedwait(signals, NULL, &(struct timespec){0, (long)(1e9 * wait_seconds)}) < 0;) {
        const double now = brume_clock_seconds();
        brume_host_info info = {.struct_size = sizeof info};
        if (!cli_check(cli, brume_scene_set_time(cli->context, first + now - start_seconds)) ||
            !cli_check(cli, brume_host_update(host, now)) ||
            !cli_check(cli, brume_host_describe(host, &info)))
            return false;
        if (info.is_announced && !is_announced) {
            cli_print(cli, BRUME_LOG_NOTE, "hosting %u replicas on UDP port %u", info.replica_count,
                      info.port);
            puts(url);
            fflush(stdout);
        }
        is_announced |= info.is_announced;
        wait_seconds = fmax(now + TICK_SECONDS - brume_clock_seconds(), 0);
    }
    return true;
}

bool cli_host_world(cli_state *cli, const cli_arguments *arguments, const char *service_url,
                    const char *token, const sigset_t *signals) {
    double port = 0, bits_per_second = 0, most_guests = 0;
    if (!cli_arguments_number(cli, arguments, "world-port", 0, UINT16_MAX, &port) ||
        !cli_arguments_number(cli, arguments, "bandwidth", 64000, 1e9, &bits_per_second) ||
        !cli_arguments_number(cli, arguments, "guests", 1, 65536, &most_guests))
        return false;
    char *url = brume_format("%s" CLI_WORLD_PATH, service_url);
    const brume_host_desc desc = {
        .struct_size = sizeof desc,
        .url = url,
        .token = token,
        .address = cli_arguments_flag(arguments, "address"),
        .public_address = cli_arguments_flag(arguments, "world-address"),
        .port = (uint32_t)port,
        .bits_per_second = (uint32_t)bits_per_second,
        .most_guests = (uint32_t)most_guests,
    };
    brume_host *host = NULL;
    const bool has_played = cli_check(cli, brume_host_create(cli->context, &desc, &host)) &&
                            play(cli, host, url, signals);
    brume_host_destroy(host);
    free(url);
    return has_played;
}
