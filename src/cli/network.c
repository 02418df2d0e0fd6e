#include "cli/network.h"

#include "base/file.h"
#include "base/jobs.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    SILENCE_SECONDS = 10
};

static const double UPDATE_SECONDS = 1.0 / 60;
/* For the poses that follow the roots to arrive. */
static const double SETTLING_SECONDS = 0.5;

const cli_flag cli_network_flags[] = {
    {"service", "URL", "A content service that shares aggregates and distance fields."},
    {"at-once", NULL, "Transcodes here what a service has yet to build, instead of waiting."},
    {"connect", "URL", "Adds a live world to the scene. Frames then follow the clock."},
    {0},
};

struct cli_connection {
    brume_guest *guest;
    const char *name;
    double start_seconds; /* the clock's time at the shot's time 0; NaN before the first frame */
};

const char *cli_token(void) {
    const char *token = getenv("BRUME_TOKEN");
    return token && *token ? token : NULL;
}

/* The caller frees it. */
static char *service_of(const char *url) {
    const char *route = strstr(url, "/v1/");
    return brume_url_trim(url, route ? (size_t)(route - url) : strlen(url));
}

/* A scene file may come from anyone, so the token goes only where the command line points. */
bool cli_attach(cli_state *cli, const cli_arguments *arguments) {
    const char *url = cli_arguments_flag(arguments, "connect");
    url = url ? url : cli_arguments_flag(arguments, "service");
    char *service = url ? service_of(url) : NULL;
    const brume_net_desc desc = {.struct_size = sizeof desc,
                                 .service = service,
                                 .token = cli_token(),
                                 .transcodes_at_once = cli_arguments_flag(arguments, "at-once")};
    const bool is_attached = cli_check_usage(cli, brume_net_attach(cli->context, &desc));
    free(service);
    return is_attached;
}

bool cli_connection_update(cli_state *cli, const cli_connection *connection, brume_camera camera) {
    return cli_check(cli, brume_guest_update(connection->guest, brume_clock_seconds(), camera));
}

static bool update(cli_state *cli, const cli_connection *connection, brume_guest_info *info) {
    *info = (brume_guest_info){.struct_size = sizeof *info};
    return cli_connection_update(cli, connection, (brume_camera){0}) &&
           cli_check(cli, brume_guest_describe(connection->guest, info));
}

/* A slow frame is a silence too, so only that of this wait counts. */
static bool follow_until(cli_state *cli, const cli_connection *connection, double end_seconds) {
    const double start_seconds = brume_clock_seconds();
    for (brume_guest_info info; update(cli, connection, &info);) {
        const double now = brume_clock_seconds();
        if (fmin(info.silent_seconds, now - start_seconds) > SILENCE_SECONDS)
            return cli_fail(cli, CLI_FAILED, "%s: no packet has come from its host for %d seconds",
                            connection->name, SILENCE_SECONDS);
        if (isinf(end_seconds) ? info.is_ready : now >= end_seconds && info.silent_seconds < 1)
            return true;
        usleep((useconds_t)(1e6 * (now < end_seconds ? fmin(end_seconds - now, UPDATE_SECONDS)
                                                     : UPDATE_SECONDS)));
    }
    return false;
}

bool cli_connect(cli_state *cli, const cli_arguments *arguments, cli_connection **connection) {
    const char *name = cli_arguments_flag(arguments, "connect");
    *connection = NULL;
    if (!name)
        return true;
    char *service = service_of(name);
    char *url = strstr(name, "/v1/") ? brume_format("%s", name)
                                     : brume_format("%s" CLI_WORLD_PATH, service);
    *connection = brume_duplicate(&(cli_connection){.name = name, .start_seconds = NAN}, 1,
                                  sizeof **connection);
    const brume_guest_desc desc = {.struct_size = sizeof desc, .url = url, .token = cli_token()};
    const bool is_connected =
        cli_check(cli, brume_guest_create(cli->context, &desc, &(*connection)->guest)) &&
        follow_until(cli, *connection, INFINITY) &&
        follow_until(cli, *connection, brume_clock_seconds() + SETTLING_SECONDS);
    free(url);
    free(service);
    return is_connected;
}

bool cli_connection_follow(cli_state *cli, cli_connection *connection, double shot_seconds) {
    /* A late frame delays those after it, so that they keep their distance. */
    connection->start_seconds =
        fmax(connection->start_seconds, brume_clock_seconds() - shot_seconds);
    return follow_until(cli, connection, connection->start_seconds + shot_seconds);
}

void cli_disconnect(cli_connection *connection) {
    if (connection)
        brume_guest_destroy(connection->guest);
    free(connection);
}
