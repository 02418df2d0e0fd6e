#include "world/slim/aggregates.h"

#include "base/jobs.h"
#include "world/live/design_model.h"
#include "world/slim/assembly.h"
#include "world/slim/targets.h"
#include "world/state.h"

/* A wait wakes for every result, so it looks at only enough to keep the cores busy. */
enum {
    WATCHED_A_CORE = 16
};

brume_aggregate *brume_aggregates_use(brume_aggregates *aggregates,
                                      const brume_aggregate_source *source) {
    const uint64_t serial = brume_serial_of_hash(source->descriptor->address) +
                            (source->settings.keeps_hidden ? BRUME_AGGREGATE_MAX_LEVELS : 0);
    const uint32_t index = brume_serials_index(&aggregates->indices, serial);
    if (index == aggregates->list.count) {
        brume_aggregate *aggregate = brume_allocate(1, sizeof *aggregate);
        aggregate->descriptor = brume_descriptor_copy(source->descriptor);
        aggregate->settings = source->settings;
        aggregate->serial = serial;
        aggregate->label = brume_format("%s", source->label);
        brume_array_push(&aggregates->list, aggregate);
    }
    aggregates->list.items[index]->user_count++;
    return aggregates->list.items[index];
}

void brume_aggregates_evict(brume_aggregates *aggregates, brume_aggregate *aggregate,
                            uint32_t level) {
    brume_held_level *held = &aggregate->levels[level];
    if (!held->is_held)
        return;
    aggregates->held_bytes -= aggregate->table.levels[level].bytes;
    aggregates->has_changed = true;
    brume_fetch_release(held->fetch);
    *held = (brume_held_level){0};
}

static void drop_contents(brume_aggregates *aggregates, brume_aggregate *aggregate) {
    for (uint32_t level = 0; level < aggregate->table.level_count; level++)
        brume_aggregates_evict(aggregates, aggregate, level);
    brume_fetch_release(aggregate->fetch);
    aggregate->fetch = NULL;
}

void brume_aggregates_sweep(brume_aggregates *aggregates) {
    size_t kept = 0;
    brume_serials_clear(&aggregates->indices);
    for (size_t index = 0; index < aggregates->list.count; index++) {
        brume_aggregate *aggregate = aggregates->list.items[index];
        if (aggregate->user_count) {
            aggregates->list.items[kept++] = aggregate;
            brume_serials_index(&aggregates->indices, aggregate->serial);
            continue;
        }
        drop_contents(aggregates, aggregate);
        free((void *)aggregate->descriptor.bytes.data);
        free(aggregate->label);
        free(aggregate);
    }
    aggregates->list.count = kept;
}

static brume_aggregate_source source_of(const brume_aggregate *aggregate) {
    return (brume_aggregate_source){&aggregate->descriptor, aggregate->settings, aggregate->label};
}

static brume_bytes piece_of(brume_bytes whole, uint32_t piece) {
    brume_reader reader = {.bytes = whole};
    const void *data = NULL;
    uint32_t size = 0;
    for (uint32_t index = 0; index <= piece; index++)
        data = brume_read_array(&reader, 1, &size);
    return (brume_bytes){data, size};
}

void brume_aggregates_load(brume_aggregates *aggregates, brume_aggregate *aggregate, uint32_t level,
                           brume_store *store) {
    const brume_aggregate_source source = source_of(aggregate);
    aggregate->levels[level].is_held = true;
    aggregates->held_bytes += aggregate->table.levels[level].bytes;
    if (!aggregate->whole.size)
        aggregate->levels[level].fetch = brume_look_up_aggregate(store, &source, level + 1);
}

typedef struct advance {
    brume_world *world;
    brume_aggregates *aggregates;
    brume_store *store;
    bool wait;
    size_t building_count;
    brume_error error;
} advance;

/* Only the first call of a round waits. */
static brume_result poll_fetch(advance *work, brume_fetch *fetch, brume_bytes *bytes) {
    const bool wait = work->wait;
    work->wait = false;
    return brume_fetch_result(fetch, wait, bytes, &work->error);
}

/* This and the next two are false after a failure. */
static bool take_table(advance *work, brume_aggregate *aggregate) {
    brume_bytes bytes;
    const brume_result result = poll_fetch(work, aggregate->fetch, &bytes);
    if (result != BRUME_OK)
        return result == BRUME_PENDING;
    const bool was_built = aggregate->state == BRUME_AGGREGATE_BUILDING;
    aggregate->state = bytes.size || was_built ? BRUME_AGGREGATE_READY : BRUME_AGGREGATE_MISSING;
    if (aggregate->state == BRUME_AGGREGATE_READY && aggregate->table.level_count == 0) {
        brume_aggregate_table table;
        if (!brume_aggregate_table_decode(was_built ? piece_of(bytes, 0) : bytes, &table,
                                          &work->error))
            return false;
        aggregate->table = table;
        brume_targets_rate_levels(aggregate);
        work->aggregates->has_changed = true;
    }
    /* A store that has lost a level once is too small to be relied on. */
    if (was_built && (aggregate->build_count > 1 || !brume_store_folder(work->store))) {
        aggregate->whole = bytes;
        return true;
    }
    brume_fetch_release(aggregate->fetch);
    aggregate->fetch = NULL;
    return true;
}

static bool take_level(advance *work, brume_aggregate *aggregate, uint32_t level) {
    brume_held_level *held = &aggregate->levels[level];
    brume_bytes bytes = piece_of(aggregate->whole, level + 1);
    const brume_result result = held->fetch ? poll_fetch(work, held->fetch, &bytes) : BRUME_OK;
    if (result != BRUME_OK)
        return result == BRUME_PENDING;
    if (bytes.size == 0 && held->fetch) {
        brume_aggregates_evict(work->aggregates, aggregate, level);
        if (aggregate->state == BRUME_AGGREGATE_READY && !aggregate->whole.size)
            aggregate->state = BRUME_AGGREGATE_MISSING;
        return true;
    }
    work->aggregates->has_changed = true;
    held->is_resident = brume_level_decode(bytes, &aggregate->table.levels[level],
                                           &aggregate->descriptor, &held->mesh, &work->error);
    return held->is_resident;
}

static bool is_loading(const brume_held_level *level) {
    return level->is_held && !level->is_resident;
}

static bool is_fetching(const brume_aggregate *aggregate) {
    return aggregate->state == BRUME_AGGREGATE_LOOKING ||
           aggregate->state == BRUME_AGGREGATE_BUILDING;
}

static bool take_results(advance *work, brume_aggregate *aggregate) {
    if (is_fetching(aggregate) && !take_table(work, aggregate))
        return false;
    for (uint32_t level = 0; level < aggregate->table.level_count; level++)
        if (is_loading(&aggregate->levels[level]) && !take_level(work, aggregate, level))
            return false;
    return true;
}

/* Those of a replica have to be downloaded first. */
static bool has_sources(const advance *work, const brume_aggregate *aggregate) {
    brume_instance_object *instance = aggregate->asker->members.items->instance;
    brume_world *world = work->world;
    return !instance->model->descriptor ||
           (brume_model_expand(world, instance->model, world->viewer.waits) &&
            brume_assembly_has_color_textures(aggregate->asker));
}

/* A build holds a copy of its assets, so only enough are queued to keep the cores busy. */
static void start(advance *work, brume_aggregate *aggregate) {
    const brume_aggregate_source source = source_of(aggregate);
    if (aggregate->state == BRUME_AGGREGATE_UNASKED) {
        aggregate->fetch = brume_look_up_aggregate(work->store, &source, 0);
        aggregate->state = BRUME_AGGREGATE_LOOKING;
    } else if (aggregate->state == BRUME_AGGREGATE_MISSING &&
               work->building_count < 2 * brume_core_count() && has_sources(work, aggregate)) {
        const brume_group_assets assets = brume_assembly_assets(aggregate->asker);
        aggregate->fetch = brume_build_aggregate(work->store, &source, &assets);
        aggregate->state = BRUME_AGGREGATE_BUILDING;
        aggregate->build_count++;
        work->building_count++;
        free(assets.meshes);
        free(assets.color_textures);
    }
}

static bool is_busy(const advance *work, const brume_aggregate *aggregate) {
    bool busy = is_fetching(aggregate) ||
                (aggregate->asker && aggregate->state == BRUME_AGGREGATE_MISSING &&
                 work->building_count > 0);
    for (uint32_t level = 0; level < aggregate->table.level_count; level++)
        busy |= is_loading(&aggregate->levels[level]);
    return busy;
}

/* Moves those that are not done to the front of `some`, and gives their number. */
static size_t advance_some(brume_world *world, brume_aggregate **some, size_t count, bool wait) {
    brume_aggregates *aggregates = &world->detail.aggregates;
    advance work = {
        .world = world, .aggregates = aggregates, .store = brume_world_store(world), .wait = wait};
    for (size_t index = 0; index < count; index++) {
        brume_aggregate *aggregate = some[index];
        if (!take_results(&work, aggregate)) {
            brume_log_print(world->log, BRUME_LOG_WARNING, "%s; the group is drawn in full detail",
                            work.error.message);
            drop_contents(aggregates, aggregate);
            aggregate->state = BRUME_AGGREGATE_FAILED;
            aggregate->table.level_count = 0;
            aggregates->has_changed = true;
        }
        work.building_count += aggregate->state == BRUME_AGGREGATE_BUILDING;
    }
    size_t busy_count = 0;
    for (size_t index = 0; index < count; index++) {
        if (some[index]->asker)
            start(&work, some[index]);
        if (is_busy(&work, some[index]))
            some[busy_count++] = some[index];
    }
    return busy_count;
}

bool brume_aggregates_advance(brume_world *world, bool wait) {
    const size_t count = world->detail.aggregates.list.count;
    brume_aggregate **busy =
        brume_duplicate(world->detail.aggregates.list.items, count, sizeof *busy);
    size_t busy_count = advance_some(world, busy, count, false);
    const bool was_busy = busy_count > 0;
    while (wait && busy_count) {
        const size_t first =
            busy_count - BRUME_MIN(busy_count, WATCHED_A_CORE * brume_core_count());
        busy_count = first + advance_some(world, busy + first, busy_count - first, true);
    }
    free(busy);
    return was_busy;
}
