/* The pool that graphs borrow transient storage from. Frames run one after another on the device,
 * so all graphs share it. */
#include "gpu/internal.h"

/* A buffer may be up to twice as large as asked, so that sizes that vary still find one. */
static bool serves(const brume_storage_desc *have, const brume_storage_desc *want) {
    if (have->format == BRUME_FORMAT_BUFFER && want->format == BRUME_FORMAT_BUFFER)
        return have->bytes >= want->bytes && have->bytes / 2 <= want->bytes;
    return brume_storage_desc_equal(have, want);
}

brume_storage *brume_transient_borrow(brume_gpu *gpu, const brume_storage_desc *desc) {
    brume_transient *best = NULL;
    for (size_t i = 0; i < gpu->transients.count; i++) {
        brume_transient *next = &gpu->transients.items[i];
        if (!next->lent && serves(&next->storage->desc, desc) &&
            (!best || next->storage->desc.bytes < best->storage->desc.bytes))
            best = next;
    }
    if (!best) {
        brume_array_push(&gpu->transients,
                         (brume_transient){.storage = brume_storage_create(gpu, desc)});
        best = &gpu->transients.items[gpu->transients.count - 1];
    }
    best->lent = true;
    best->last_frame = gpu->frame_count;
    return best->storage;
}

void brume_transient_return(brume_gpu *gpu, const brume_storage *storage) {
    for (size_t i = 0; i < gpu->transients.count; i++)
        if (gpu->transients.items[i].storage == storage)
            gpu->transients.items[i].lent = false;
}

void brume_transients_trim(brume_gpu *gpu, uint64_t idle_frames) {
    size_t kept = 0;
    for (size_t i = 0; i < gpu->transients.count; i++) {
        const brume_transient transient = gpu->transients.items[i];
        if (gpu->frame_count - transient.last_frame < idle_frames)
            gpu->transients.items[kept++] = transient;
        else
            brume_storage_destroy(transient.storage);
    }
    gpu->transients.count = kept;
}
