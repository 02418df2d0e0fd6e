/* Keeps a service up to date with a host's world, in the background: first the blobs and
 * descriptors that it lacks, and then the announcement that names them. */
#pragma once

#include "net/live/roster.h"
#include "world/live/census.h"

typedef struct brume_announcer brume_announcer;

/* Of the announcement, it takes the port, the host and the keys. */
brume_announcer *brume_announcer_create(const char *service, const brume_host_desc *desc,
                                        const brume_announcement *announcement,
                                        const brume_log *log);
/* Withdraws the announcement. */
void brume_announcer_destroy(brume_announcer *announcer);

/* False if the service has refused the world. */
bool brume_announcer_update(brume_announcer *announcer, brume_census *census,
                            brume_census_list list, double clock_seconds, brume_error *error);

/* The census's revision that the service has; 0 before the first. */
uint64_t brume_announcer_revision(const brume_announcer *announcer);
