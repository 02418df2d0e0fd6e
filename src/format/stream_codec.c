/* A stream is cut into runs. Each gets the filter that suits it and is packed on a core of its own,
 * and a reader sets aside the memory for one only when those before it have proved sound. */
#include "format/stream_codec.h"

#include "base/jobs.h"

#include <assert.h>
#include <meshoptimizer.h>
#include <zstd.h>

enum {
    RUN_BYTES = 1 << 21,
    TRIAL_LEVEL = 3,
    FINAL_LEVEL = 16,
    MESHOPT_MAX_ITEM_BYTES = 256
};

typedef enum filter {
    FILTER_NONE,    /* for items that repeat */
    FILTER_PLANES,  /* every item's first byte, then every second one: for small codes */
    FILTER_MESHOPT, /* meshoptimizer's vertex codec: for items that resemble their neighbours */
    FILTER_COUNT,
} filter;

typedef struct pack_job {
    brume_bytes items;
    size_t item_bytes;
    brume_writer *runs;
} pack_job;

static size_t whole_run_bytes(size_t item_bytes) {
    return RUN_BYTES / item_bytes * item_bytes;
}

static bool filter_suits(uint64_t kind, size_t item_bytes) {
    return kind == FILTER_MESHOPT ? item_bytes % 4 == 0 && item_bytes <= MESHOPT_MAX_ITEM_BYTES
                                  : kind < FILTER_COUNT;
}

static size_t filtered_bound(filter kind, size_t count, size_t item_bytes) {
    return kind == FILTER_MESHOPT ? meshopt_encodeVertexBufferBound(count, item_bytes)
                                  : count * item_bytes;
}

static void transpose(const uint8_t *from, size_t row_count, size_t column_count, uint8_t *to) {
    for (size_t row = 0; row < row_count; row++)
        for (size_t column = 0; column < column_count; column++)
            to[column * row_count + row] = from[row * column_count + column];
}

static brume_writer apply_filter(filter kind, brume_bytes run, size_t item_bytes) {
    const size_t count = run.size / item_bytes;
    brume_writer filtered = {.count = filtered_bound(kind, count, item_bytes)};
    filtered.items = brume_allocate(filtered.count, 1);
    if (kind == FILTER_NONE)
        memcpy(filtered.items, run.data, run.size);
    else if (kind == FILTER_PLANES)
        transpose(run.data, count, item_bytes, filtered.items);
    else
        filtered.count =
            meshopt_encodeVertexBuffer(filtered.items, filtered.count, run.data, count, item_bytes);
    return filtered;
}

static brume_writer compress(filter kind, brume_bytes run, size_t item_bytes, int level) {
    const brume_writer filtered = apply_filter(kind, run, item_bytes);
    brume_writer frame = {0};
    brume_array_reserve(&frame, ZSTD_compressBound(filtered.count));
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    frame.count =
        ZSTD_compress2(context, frame.items, frame.capacity, filtered.items, filtered.count);
    assert(!ZSTD_isError(frame.count));
    ZSTD_freeCCtx(context);
    free(filtered.items);
    return frame;
}

static filter choose_filter(brume_bytes run, size_t item_bytes) {
    filter best = FILTER_NONE;
    size_t least_bytes = SIZE_MAX;
    for (filter kind = 0; kind < FILTER_COUNT && item_bytes > 1; kind++) {
        if (!filter_suits(kind, item_bytes))
            continue;
        const brume_writer frame = compress(kind, run, item_bytes, TRIAL_LEVEL);
        best = frame.count < least_bytes ? kind : best;
        least_bytes = BRUME_MIN(frame.count, least_bytes);
        free(frame.items);
    }
    return best;
}

static void pack_run(void *user, size_t index) {
    const pack_job *job = user;
    const size_t stride = whole_run_bytes(job->item_bytes), start = index * stride;
    const brume_bytes run = {(const uint8_t *)job->items.data + start,
                             BRUME_MIN(stride, job->items.size - start)};
    const filter kind = choose_filter(run, job->item_bytes);
    const brume_writer frame = compress(kind, run, job->item_bytes, FINAL_LEVEL);
    brume_put_integer(&job->runs[index], kind, 1);
    brume_put_integer(&job->runs[index], frame.count, 4);
    brume_write_bytes(&job->runs[index], frame.items, frame.count);
    free(frame.items);
}

void brume_stream_pack(brume_bytes items, size_t item_bytes, brume_writer *packed) {
    assert(items.size % item_bytes == 0 && items.size / item_bytes <= UINT32_MAX);
    const size_t run_count = brume_divide_up(items.size, whole_run_bytes(item_bytes));
    pack_job job = {items, item_bytes, brume_allocate(run_count, sizeof *job.runs)};
    brume_parallel_for(run_count, pack_run, &job);
    brume_put_integer(packed, items.size / item_bytes, 4);
    for (size_t index = 0; index < run_count; index++) {
        brume_write_bytes(packed, job.runs[index].items, job.runs[index].count);
        free(job.runs[index].items);
    }
    free(job.runs);
}

static bool undo_filter(filter kind, brume_bytes filtered, size_t count, size_t item_bytes,
                        uint8_t *items) {
    if (kind == FILTER_MESHOPT)
        return meshopt_decodeVertexBuffer(items, count, item_bytes, filtered.data, filtered.size) ==
               0;
    if (filtered.size != count * item_bytes)
        return false;
    if (kind == FILTER_PLANES)
        transpose(filtered.data, item_bytes, count, items);
    else
        memcpy(items, filtered.data, filtered.size);
    return true;
}

static bool unpack_run(brume_field_reader *packed, size_t count, size_t item_bytes,
                       brume_writer *items) {
    const uint64_t kind = brume_take_integer(packed, 1);
    const brume_bytes frame = brume_take_bytes(packed, brume_take_word(packed));
    if (!frame.data || !filter_suits(kind, item_bytes))
        return false;
    const size_t capacity = filtered_bound(kind, count, item_bytes);
    uint8_t *filtered = brume_reallocate(NULL, capacity, 1);
    const size_t size = ZSTD_decompress(filtered, capacity, frame.data, frame.size);
    brume_array_reserve(items, items->count + count * item_bytes);
    const bool sound =
        !ZSTD_isError(size) && undo_filter(kind, (brume_bytes){filtered, size}, count, item_bytes,
                                           items->items + items->count);
    items->count += sound ? count * item_bytes : 0;
    free(filtered);
    return sound;
}

bool brume_stream_unpack(brume_field_reader *packed, size_t item_bytes, uint64_t *budget_bytes,
                         brume_writer *items, brume_error *error) {
    assert(item_bytes > 0);
    uint64_t left_bytes = (uint64_t)brume_take_word(packed) * item_bytes;
    if (left_bytes > *budget_bytes)
        return brume_fail(error, BRUME_ERROR_LIMIT, "its data would unpack to more than the limit");
    *budget_bytes -= left_bytes;
    while (left_bytes > 0 && !packed->failed) {
        const size_t run_bytes = BRUME_MIN(left_bytes, whole_run_bytes(item_bytes));
        packed->failed |= !unpack_run(packed, run_bytes / item_bytes, item_bytes, items);
        left_bytes -= run_bytes;
    }
    return !packed->failed || brume_fail(error, BRUME_ERROR_CORRUPT, "its packed data is damaged");
}
