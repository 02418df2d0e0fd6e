#include "export/aggregates.h"

#include "base/jobs.h"

/* Builds are awaited in order, so a few must be queued behind a slow one to keep the cores busy.
 * Each holds a copy of its assets. */
enum {
    BUILDS_PER_CORE = 4
};

static brume_aggregate_source source_of(const brume_export_supplier *supplier,
                                        const brume_export_order *order) {
    return (brume_aggregate_source){&order->design->description.descriptor,
                                    {supplier->keeps_hidden, order->triangle_count},
                                    supplier->label};
}

static brume_bytes read_piece(brume_reader *reader) {
    uint32_t size;
    const void *data = brume_read_array(reader, 1, &size);
    return (brume_bytes){data, size};
}

static bool decode_table(brume_export_aggregate *aggregate, brume_reader *reader,
                         brume_error *error) {
    *reader = (brume_reader){.bytes = brume_writer_bytes(&aggregate->row)};
    return brume_aggregate_table_decode(read_piece(reader), &aggregate->table, error);
}

static bool decode_row(const brume_export_order *order, brume_error *error) {
    brume_export_aggregate *aggregate = order->result;
    brume_reader reader;
    if (!decode_table(aggregate, &reader, error))
        return false;
    aggregate->meshes = brume_allocate(aggregate->table.level_count, sizeof *aggregate->meshes);
    for (uint32_t level = 0; level < aggregate->table.level_count; level++)
        if (!brume_level_decode(read_piece(&reader), &aggregate->table.levels[level],
                                &order->design->description.descriptor, &aggregate->meshes[level],
                                error))
            return false;
    return true;
}

static bool append_piece(brume_store *store, const brume_aggregate_source *source, uint32_t piece,
                         brume_writer *row) {
    brume_fetch *fetch = brume_look_up_aggregate(store, source, piece);
    brume_bytes bytes;
    const bool is_found =
        brume_fetch_result(fetch, true, &bytes, &(brume_error){0}) == BRUME_OK && bytes.size > 0;
    if (is_found)
        brume_write_array(row, bytes.data, bytes.size, 1);
    brume_fetch_release(fetch);
    return is_found;
}

/* Whatever is wrong with the store's entries, building them again is the cure. */
static bool look_up(const brume_export_supplier *supplier, const brume_export_order *order) {
    const brume_aggregate_source source = source_of(supplier, order);
    brume_export_aggregate *aggregate = order->result;
    brume_error ignored;
    bool is_whole = append_piece(supplier->store, &source, 0, &aggregate->row) &&
                    decode_table(aggregate, &(brume_reader){0}, &ignored);
    for (uint32_t level = 0; is_whole && level < aggregate->table.level_count; level++)
        is_whole = append_piece(supplier->store, &source, level + 1, &aggregate->row);
    if (is_whole && decode_row(order, &ignored))
        return true;
    brume_export_aggregate_free(aggregate);
    return false;
}

typedef struct build {
    const brume_export_order *order;
    brume_fetch *fetch;
} build;

static void start_build(const brume_export_supplier *supplier, build *job) {
    const brume_aggregate_source source = source_of(supplier, job->order);
    job->fetch =
        brume_build_aggregate(supplier->store, &source, &job->order->design->description.assets);
}

static bool await_build(const brume_export_supplier *supplier, const build *job,
                        brume_error *error) {
    brume_bytes row;
    if (brume_fetch_result(job->fetch, true, &row, error) != BRUME_OK)
        return false;
    brume_write_bytes(&job->order->result->row, row.data, row.size);
    return decode_row(job->order, error) || brume_fail_within(error, "%s", supplier->label);
}

bool brume_export_obtain(const brume_export_supplier *supplier, const brume_export_order *orders,
                         size_t count, brume_error *error) {
    BRUME_ARRAY(build) builds = {0};
    for (size_t index = 0; index < count; index++)
        if (!look_up(supplier, &orders[index]))
            brume_array_push(&builds, (build){.order = &orders[index]});
    const size_t most_in_flight = BUILDS_PER_CORE * brume_core_count();
    bool succeeded = true;
    for (size_t done = 0, started = 0; done < builds.count; done++) {
        while (succeeded && started < BRUME_MIN(builds.count, done + most_in_flight))
            start_build(supplier, &builds.items[started++]);
        succeeded = succeeded && await_build(supplier, &builds.items[done], error);
        brume_fetch_release(builds.items[done].fetch);
    }
    free(builds.items);
    return succeeded;
}

void brume_export_aggregate_free(brume_export_aggregate *aggregate) {
    free(aggregate->meshes);
    free(aggregate->row.items);
    *aggregate = (brume_export_aggregate){0};
}
