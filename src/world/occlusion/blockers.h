/* A blocker is a subject as it stands in the world, and owns some slots of the snapshot's
 * occluders. Its draw or its assembly holds its index. That may be stale, so the blocker's subject
 * decides. */
#pragma once

#include "world/occlusion/library.h"

typedef struct brume_blocker {
    brume_subject subject; /* zeroed if the blocker is free */
    brume_subject_design design;
    uint32_t edit_count; /* its instance's, when the design was described */
    uint32_t listing;    /* the last that kept it */
    uint32_t placed_revision;
    bool is_waiting; /* it is in that list */
    /* Either may be null. What it showed last stays until what it wants is done. */
    brume_stand_in *wanted, *shown;
    brume_indices slots;
} brume_blocker;

/* Zeroed, it is empty. */
typedef struct brume_blockers {
    BRUME_ARRAY(brume_blocker) list;
    brume_indices free_blockers, waiting;
    brume_library library;

    BRUME_ARRAY(brume_occluder) occluders;
    brume_indices revisions, free_slots;
    uint32_t latest_revision;

    uint32_t revision; /* these two: of the snapshot that is being made */
    double seconds;
    BRUME_ARRAY(float) deformation;
} brume_blockers;

/* Null if the subject has none. Adding a blocker moves the others. */
brume_blocker *brume_blockers_find(const brume_blockers *blockers, brume_subject subject);
brume_blocker *brume_blockers_add(brume_blockers *blockers, brume_subject subject);
/* It does not read the subject, which may be gone. */
void brume_blockers_remove(brume_blockers *blockers, brume_blocker *blocker);

/* Both write only those of its occluders that change. The first also places it. */
void brume_blockers_describe(brume_blockers *blockers, brume_blocker *blocker);
void brume_blockers_place(brume_blockers *blockers, brume_blocker *blocker);

/* Shows what has been done for those that wait, and gives the rest of the stand-ins an asker. */
void brume_blockers_serve_waiting(brume_blockers *blockers);

void brume_blockers_free(brume_blockers *blockers);
