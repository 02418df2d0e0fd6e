/* The fields and capsules that a world's occluders use, each held once. */
#pragma once

#include "world/occlusion/subject.h"
#include "world/serials.h"

typedef enum brume_stand_in_state {
    BRUME_STAND_IN_UNASKED,
    BRUME_STAND_IN_LOOKING, /* in the store */
    BRUME_STAND_IN_MISSING, /* it waits for its turn to be built */
    BRUME_STAND_IN_BUILDING,
    BRUME_STAND_IN_DONE, /* after a failure it is empty */
} brume_stand_in_state;

/* What stands for one design at one size: some fields, or some capsules. */
typedef struct brume_stand_in {
    brume_hash address;
    brume_field_settings settings;
    uint32_t user_count;
    brume_stand_in_state state;
    brume_subject asker; /* until it is done: one of those that wait for it */
    brume_fetch *fetch;

    brume_field_data fields[BRUME_MAX_FIELDS_A_SOURCE];
    uint32_t field_slots[BRUME_MAX_FIELDS_A_SOURCE], field_count;
    brume_bone_capsules capsules;
} brume_stand_in;

/* Zeroed, it is empty. */
typedef struct brume_library {
    BRUME_ARRAY(brume_stand_in *) list, pending;
    brume_serials indices;
    BRUME_ARRAY(brume_snapshot_field) fields;
    brume_indices free_fields;
    bool has_unused;
} brume_library;

/* Adds a user. A skinned design has zeroed settings, and is done at once. */
brume_stand_in *brume_library_use(brume_library *library, brume_subject subject,
                                  const brume_subject_design *design,
                                  const brume_field_settings *settings);
/* `stand_in` may be null. */
void brume_library_release(brume_library *library, brume_stand_in *stand_in);
/* Frees those that have no user. */
void brume_library_sweep(brume_library *library);

/* Takes in what the store has finished, and asks it for more. With `wait` it goes on until nothing
 * is pending. True if any is done now that was not. */
bool brume_library_advance(brume_library *library, brume_store *store, bool wait,
                           const brume_log *log);

/* It has no users. */
void brume_library_free(brume_library *library);
