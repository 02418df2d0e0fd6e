/* The world of `brume serve --world`. */
#pragma once

#include "cli/arguments.h"

#include <signal.h>

/* Plays the context's scene to guests, until one of the signals, which are blocked, arrives. */
bool cli_host_world(cli_state *cli, const cli_arguments *arguments, const char *service_url,
                    const char *token, const sigset_t *signals);
