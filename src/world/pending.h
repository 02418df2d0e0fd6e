/* The resources that are still loading: in the order of their coming, and by what they load. */
#pragma once

#include "world/resource.h"

typedef struct brume_pending {
    TAILQ_HEAD(, brume_resource) list;
    size_t count;
    void *tree; /* of <search.h> */
} brume_pending;

void brume_pending_add(brume_pending *pending, brume_resource *resource);
/* It need not be among them. */
void brume_pending_remove(brume_pending *pending, brume_resource *resource);
/* Null if there is none. */
brume_resource *brume_pending_find(const brume_pending *pending, brume_kind kind, const char *path,
                                   const char *variant);
