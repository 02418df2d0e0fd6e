/* A server's world as a list of replicas, each with its state at this moment. */
#pragma once

#include "world/live/replica.h"
#include "world/world.h"

typedef struct brume_census brume_census;

typedef struct brume_census_row {
    brume_replica replica;
    brume_replica_state now;
    brume_dvec3 center; /* in the world */
    double size_m;
    uint64_t changed_tick; /* at which its state last changed; 0 if it never has */
} brume_census_row;

typedef struct brume_census_list {
    brume_census *census;
    brume_census_row *const *rows; /* by rising id */
    size_t count;
    uint64_t tick;     /* counts the updates */
    uint64_t revision; /* rises when rows come or go */
    double seconds;
} brume_census_list;

brume_census *brume_census_create(brume_world *world);
void brume_census_destroy(brume_census *census);

/* The list, and what the next three give, are of this moment of the world. */
brume_census_list brume_census_update(brume_census *census);

/* Posing is costly and most poses are never sent, so while a model's joints keep moving, an update
 * samples only its root. This brings the rest of its state to the latest update. */
void brume_census_complete(brume_census_list list, size_t index);

/* Appends the hash of every blob that a client may ask for. */
void brume_census_list_blobs(const brume_census *census, brume_writer *hashes);
/* A copy; empty if it is no longer one of those. */
brume_writer brume_census_blob(const brume_census *census, brume_hash blob);
/* The transcoder's input for an aggregate that has not been offered yet. False if there is none. */
bool brume_census_offer_aggregate(brume_census *census, brume_hash *address, brume_writer *input);
