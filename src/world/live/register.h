/* The inside of a census. An update names everything again, and what was not named is dropped. */
#pragma once

#include "world/live/census.h"
#include "world/live/puppet.h"
#include "world/live/settings.h"

typedef struct brume_census_entry {
    brume_census_row row;
    brume_hash key;
    uint64_t named_tick, sampled_tick;
    brume_wares wares; /* one for each blob */

    brume_puppet *puppet;
    bool is_grouped;
    bool is_restless; /* its last two samples had different poses */
    BRUME_ARRAY(struct brume_census_entry *) materials; /* of a model's slots */
    brume_material_object *material;                    /* null for one that cannot change */
    bool is_outdated;
} brume_census_entry;

struct brume_census {
    brume_world *world;
    brume_stock stock;
    BRUME_ARRAY(brume_census_entry *) entries;
    json_t *by_key;
    uint32_t last_id;
    uint64_t tick, revision;
    size_t offered_count;          /* of the first entries */
    BRUME_ARRAY(brume_trs) joints; /* these two hold a state while it is sampled */
    BRUME_ARRAY(double) values;
    bool has_warned;
};

/* Null if there is no such entry, or it is outdated. */
brume_census_entry *brume_register_find(brume_census *census, brume_hash key);
/* Takes over the uses of the wares. The counts of values in `head` leave out the kind's settings.
 */
brume_census_entry *brume_register_add(brume_census *census, brume_hash key,
                                       brume_replica_head head, const char *label,
                                       brume_wares wares, brume_bytes details);

/* Sizes the census's `joints` and `values`, and fills them with the entry's last state. */
brume_replica_state brume_register_begin_sample(brume_census *census,
                                                const brume_census_entry *entry);
/* Adds the settings to those, and makes them its state. */
void brume_register_end_sample(brume_census *census, brume_census_entry *entry,
                               const brume_settings *settings);

/* Each names and samples its kinds. */
void brume_census_count_models(brume_census *census, uint32_t changes);
void brume_census_count_surroundings(brume_census *census);
