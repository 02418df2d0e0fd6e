/* A client's copy of a server's replicas, as objects of its own world. */
#pragma once

#include "world/live/replica.h"
#include "world/world.h"

typedef struct brume_mirror brume_mirror;
typedef struct brume_reflection brume_reflection;

/* A blob's URL is `blobs_url` and its hash. */
brume_mirror *brume_mirror_create(brume_world *world, const char *blobs_url);
/* Every reflection has been removed. */
void brume_mirror_destroy(brume_mirror *mirror);

/* Starts to load what it names. The replica outlives the result, which is null if it is not sound.
 */
brume_reflection *brume_mirror_add(brume_mirror *mirror, const brume_replica *replica,
                                   brume_error *error);
void brume_mirror_remove(brume_mirror *mirror, brume_reflection *reflection);

/* False while it cannot be shown yet. A state that its object refuses changes nothing. */
bool brume_mirror_show(brume_mirror *mirror, brume_reflection *reflection,
                       brume_replica_state state);
/* 0 until it is shown, and for the sky and the water. */
brume_id brume_reflection_object(const brume_reflection *reflection);

/* Takes in what has been loaded. True if there is more to come. */
bool brume_mirror_collect(brume_mirror *mirror);
