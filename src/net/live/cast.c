#include "net/live/cast.h"

enum {
    LONGEST_LEAVING_SECONDS = 2
};

static void leave_stage(brume_cast *cast, brume_actor *actor) {
    if (actor->reflection)
        brume_mirror_remove(cast->mirror, actor->reflection);
    actor->reflection = NULL;
    actor->is_shown = false;
}

static void enter_stage(brume_cast *cast, brume_actor *actor) {
    brume_error error;
    actor->reflection = brume_mirror_add(cast->mirror, &actor->replica, &error);
    if (!actor->reflection)
        brume_log_print(cast->log, BRUME_LOG_WARNING, "%s", error.message);
    cast->is_ready = false;
}

static void dismiss(brume_cast *cast, brume_actor *actor) {
    leave_stage(cast, actor);
    brume_motion_free(&actor->motion);
    brume_replica_free(&actor->replica);
    free(actor);
}

static void dismiss_all(brume_cast *cast, brume_actors *actors) {
    while (actors->count)
        dismiss(cast, actors->items[--actors->count]);
    free(actors->items);
    *actors = (brume_actors){0};
}

void brume_cast_clear(brume_cast *cast) {
    dismiss_all(cast, &cast->leavers);
    dismiss_all(cast, &cast->actors);
}

static bool is_own(const brume_actor *actor, const brume_wish *wish) {
    return brume_wish_owns(wish, &actor->replica, actor->label_hash);
}

static brume_actor *engage(brume_cast *cast, brume_replica replica, const brume_wish *wish) {
    brume_actor *actor = brume_allocate(1, sizeof *actor);
    actor->replica = replica;
    actor->label_hash = brume_label_hash(replica.label);
    actor->motion = brume_motion_create(&actor->replica);
    actor->is_own = is_own(actor, wish);
    if (!actor->is_own)
        enter_stage(cast, actor);
    return actor;
}

static int compare_with_replica(const void *id, const void *replica) {
    const uint32_t wanted = *(const uint32_t *)id,
                   found = ((const brume_replica *)replica)->head.id;
    return (wanted > found) - (wanted < found);
}

static int compare_with_actor(const void *id, const void *actor) {
    return compare_with_replica(id, &(*(brume_actor *const *)actor)->replica);
}

static brume_actor *find_actor(brume_actors actors, uint32_t id) {
    brume_actor **found =
        actors.count ? bsearch(&id, actors.items, actors.count, sizeof *found, compare_with_actor)
                     : NULL;
    return found ? *found : NULL;
}

/* A world has one sky and one sea, so the old ones go before the new ones come. */
static void drop_absent(brume_cast *cast, brume_replicas replicas, double clock_seconds) {
    size_t kept = 0;
    for (size_t index = 0; index < cast->actors.count; index++) {
        brume_actor *actor = cast->actors.items[index];
        if (replicas.count && bsearch(&actor->replica.head.id, replicas.items, replicas.count,
                                      sizeof *replicas.items, compare_with_replica)) {
            cast->actors.items[kept++] = actor;
        } else if (actor->is_shown && actor->replica.head.kind == BRUME_REPLICA_MODEL) {
            cast->leaving_seconds = cast->leavers.count ? cast->leaving_seconds : clock_seconds;
            brume_array_push(&cast->leavers, actor);
        } else {
            dismiss(cast, actor);
        }
    }
    cast->actors.count = kept;
}

void brume_cast_follow(brume_cast *cast, brume_replicas replicas, const brume_wish *wish,
                       double clock_seconds) {
    drop_absent(cast, replicas, clock_seconds);
    brume_actors actors = {0};
    for (size_t index = 0; index < replicas.count; index++) {
        brume_replica *next = &replicas.items[index];
        brume_actor *actor = find_actor(cast->actors, next->head.id);
        if (actor)
            brume_replica_free(next);
        brume_array_push(&actors, actor ? actor : engage(cast, *next, wish));
    }
    free(replicas.items);
    free(cast->actors.items);
    cast->actors = actors;
}

void brume_cast_follow_wish(brume_cast *cast, const brume_wish *wish) {
    for (size_t index = 0; index < cast->actors.count; index++) {
        brume_actor *actor = cast->actors.items[index];
        if (actor->is_own == is_own(actor, wish))
            continue;
        actor->is_own = !actor->is_own;
        leave_stage(cast, actor);
        brume_motion_free(&actor->motion);
        actor->motion = brume_motion_create(&actor->replica);
        if (!actor->is_own)
            enter_stage(cast, actor);
    }
}

void brume_cast_receive(brume_cast *cast, brume_bits body, uint64_t sequence,
                        double clock_seconds) {
    uint32_t id;
    brume_bits record;
    while (brume_snapshot_next(&body, &id, &record)) {
        brume_actor *actor = find_actor(cast->actors, id);
        if (actor && actor->reflection)
            brume_motion_receive(&actor->motion, record, sequence, clock_seconds, actor->is_shown);
    }
}

/* Shown any sooner, it might start from where it was long ago. */
static bool is_current(const brume_actor *actor, uint32_t settled_id) {
    const brume_replica_head *head = &actor->replica.head;
    return actor->motion.root_count ||
           (!(head->flags & BRUME_REPLICA_IS_ANIMATED) && head->id <= settled_id);
}

void brume_cast_show(brume_cast *cast, uint32_t settled_id, double clock_seconds) {
    cast->is_ready = !brume_mirror_collect(cast->mirror);
    for (size_t index = 0; index < cast->actors.count; index++) {
        brume_actor *actor = cast->actors.items[index];
        if (!actor->reflection)
            continue;
        const bool has_moved = brume_motion_advance(&actor->motion, clock_seconds);
        if (!actor->is_shown && !is_current(actor, settled_id))
            cast->is_ready = false;
        else if (has_moved || !actor->is_shown)
            actor->is_shown =
                brume_mirror_show(cast->mirror, actor->reflection, actor->motion.shown);
    }
    if (cast->is_ready || clock_seconds - cast->leaving_seconds > LONGEST_LEAVING_SECONDS)
        dismiss_all(cast, &cast->leavers);
}
