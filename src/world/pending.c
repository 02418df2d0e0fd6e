#include "world/pending.h"

#include <search.h>
#include <string.h>

static int compare_loads(const void *first, const void *second) {
    const brume_resource *a = first, *b = second;
    if (a->object.class->kind != b->object.class->kind)
        return a->object.class->kind < b->object.class->kind ? -1 : 1;
    const int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->variant, b->variant);
}

static brume_resource *find_like(const brume_pending *pending, const brume_resource *like) {
    brume_resource *const *found = tfind(like, &pending->tree, compare_loads);
    return found ? *found : NULL;
}

/* Of several that load the same thing, the tree holds only the first. */
void brume_pending_add(brume_pending *pending, brume_resource *resource) {
    TAILQ_INSERT_TAIL(&pending->list, resource, pending_link);
    tsearch(resource, &pending->tree, compare_loads);
    resource->is_listed = true;
    pending->count++;
}

void brume_pending_remove(brume_pending *pending, brume_resource *resource) {
    if (!resource->is_listed)
        return;
    TAILQ_REMOVE(&pending->list, resource, pending_link);
    if (find_like(pending, resource) == resource)
        tdelete(resource, &pending->tree, compare_loads);
    resource->is_listed = false;
    pending->count--;
}

brume_resource *brume_pending_find(const brume_pending *pending, brume_kind kind, const char *path,
                                   const char *variant) {
    const brume_object_class class = {.kind = kind};
    const brume_resource like = {
        .object.class = &class, .path = (char *)path, .variant = (char *)variant};
    return find_like(pending, &like);
}
