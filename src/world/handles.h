/* Ids that carry a kind and a generation, so that a stale or misplaced one is always refused. */
#pragma once

#include "base/memory.h"

#include <brume/types.h>

typedef enum brume_kind {
    BRUME_KIND_ANY,
    BRUME_KIND_MODEL,
    BRUME_KIND_MESH,
    BRUME_KIND_TEXTURE,
    BRUME_KIND_GRID,
    BRUME_KIND_SKY,
    BRUME_KIND_MATERIAL,
    BRUME_KIND_INSTANCE,
    BRUME_KIND_GROUP,
    BRUME_KIND_LIGHT,
    BRUME_KIND_VOLUME,
    BRUME_KIND_EMITTER,
    BRUME_KIND_FOG,
    BRUME_KIND_CAMERA,
    BRUME_KIND_VIEW,
    BRUME_KIND_MOVIE,
    BRUME_KIND_DOCUMENT,
    BRUME_KIND_COUNT,
} brume_kind;

typedef struct brume_handle_slot {
    brume_id id; /* the latest that was given out */
    void *item;  /* null once it has ended */
} brume_handle_slot;

/* A zeroed table is empty. It does not own the items. */
typedef struct brume_handles {
    BRUME_ARRAY(brume_handle_slot) slots;
    BRUME_ARRAY(uint32_t) free_slots;
} brume_handles;

const char *brume_kind_name(brume_kind kind);
brume_kind brume_id_kind(brume_id id);

brume_id brume_handles_add(brume_handles *handles, brume_kind kind, void *item);
/* Null if the id has ended or never was. */
void *brume_handles_peek(const brume_handles *handles, brume_id id);
/* The same with an error, which an id of another kind gives too. */
void *brume_handles_find(const brume_handles *handles, brume_id id, brume_kind kind,
                         brume_error *error);
/* The id must be live. */
void brume_handles_remove(brume_handles *handles, brume_id id);
void brume_handles_free(brume_handles *handles);
