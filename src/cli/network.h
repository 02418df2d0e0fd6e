/* What a command that draws can get from the network: assets, shared forms and a live world. */
#pragma once

#include "cli/arguments.h"

#include <brume/net.h>

/* Of `brume serve --world`, and of a --connect that names only a service. */
#define CLI_WORLD_PATH "/v1/worlds/main"

extern const cli_flag cli_network_flags[];

/* Null if it is not set. */
const char *cli_token(void);

/* Call it before the scene is loaded. */
bool cli_attach(cli_state *cli, const cli_arguments *arguments);

typedef struct cli_connection cli_connection;

/* Waits until the world of --connect is in the scene. Without that flag, the result is null. */
bool cli_connect(cli_state *cli, const cli_arguments *arguments, cli_connection **connection);
/* Follows the world until a shot's moment. Its first moment is now, and one that is past is too. */
bool cli_connection_follow(cli_state *cli, cli_connection *connection, double shot_seconds);
/* Takes what has come of the world, without waiting. What is large in `camera` is kept freshest. */
bool cli_connection_update(cli_state *cli, const cli_connection *connection, brume_camera camera);
/* Null is harmless. */
void cli_disconnect(cli_connection *connection);
