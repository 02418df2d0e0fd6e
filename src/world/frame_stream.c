#include "world/frame_stream.h"

#include "base/memory.h"

#include <pthread.h>
#include <string.h>

enum {
    /* Views that take turns may want different mips, so a frame outlives its use by a few rounds.
     */
    SPARE_ROUNDS = 3
};

typedef enum slot_state {
    SLOT_QUEUED,
    SLOT_READING,
    SLOT_DONE,
} slot_state;

struct brume_frame_slot {
    brume_frame_key key;
    uint64_t serial, bytes;
    uint64_t round, turn; /* when it was last asked for, and how early in that round */
    slot_state state;
    brume_loaded_frame *frame; /* once it is done, it has one of these two */
    brume_error *failure;
};

struct brume_frame_stream {
    pthread_mutex_t mutex; /* the owner holds it all through a round */
    pthread_cond_t changed;
    pthread_t reader;
    bool has_reader, is_ending;
    BRUME_ARRAY(brume_frame_slot *) slots; /* by serial */
    uint64_t round, turn;
    uint64_t budget_bytes, asked_bytes, held_bytes;
};

/* Lets go of the mutex while it works. */
static void read_slot(brume_frame_stream *stream, brume_frame_slot *slot) {
    slot->state = SLOT_READING;
    pthread_mutex_unlock(&stream->mutex);
    brume_error error;
    brume_loaded_frame *frame = brume_loaded_frame_read(&slot->key, &error);
    pthread_mutex_lock(&stream->mutex);
    slot->frame = frame;
    slot->failure = frame ? NULL : brume_duplicate(&error, 1, sizeof error);
    slot->state = SLOT_DONE;
    pthread_cond_broadcast(&stream->changed);
}

static brume_frame_slot *first_in_queue(const brume_frame_stream *stream) {
    brume_frame_slot *first = NULL;
    for (size_t at = 0; at < stream->slots.count; at++) {
        brume_frame_slot *slot = stream->slots.items[at];
        if (slot->state == SLOT_QUEUED && (!first || slot->turn < first->turn))
            first = slot;
    }
    return first;
}

static void *run_reader(void *argument) {
    brume_frame_stream *stream = argument;
    pthread_mutex_lock(&stream->mutex);
    while (!stream->is_ending) {
        brume_frame_slot *slot = first_in_queue(stream);
        if (slot)
            read_slot(stream, slot);
        else
            pthread_cond_wait(&stream->changed, &stream->mutex);
    }
    pthread_mutex_unlock(&stream->mutex);
    return NULL;
}

static void free_slot(brume_frame_stream *stream, brume_frame_slot *slot) {
    stream->held_bytes -= slot->bytes;
    brume_loaded_frame_free(slot->frame);
    free(slot->failure);
    free(slot);
}

brume_frame_stream *brume_frame_stream_create(void) {
    brume_frame_stream *stream = brume_allocate(1, sizeof *stream);
    pthread_mutex_init(&stream->mutex, NULL);
    pthread_cond_init(&stream->changed, NULL);
    return stream;
}

void brume_frame_stream_destroy(brume_frame_stream *stream) {
    pthread_mutex_lock(&stream->mutex);
    stream->is_ending = true;
    pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->mutex);
    if (stream->has_reader)
        pthread_join(stream->reader, NULL);
    for (size_t at = 0; at < stream->slots.count; at++)
        free_slot(stream, stream->slots.items[at]);
    free(stream->slots.items);
    pthread_cond_destroy(&stream->changed);
    pthread_mutex_destroy(&stream->mutex);
    free(stream);
}

/* Gives whether one of them had to stay, because it is being read. */
static bool free_slots_of(brume_frame_stream *stream, const brume_bvol *bvol) {
    bool is_busy = false;
    size_t kept = 0;
    for (size_t at = 0; at < stream->slots.count; at++) {
        brume_frame_slot *slot = stream->slots.items[at];
        if (slot->key.bvol == bvol && slot->state != SLOT_READING) {
            free_slot(stream, slot);
            continue;
        }
        is_busy |= slot->key.bvol == bvol;
        stream->slots.items[kept++] = slot;
    }
    stream->slots.count = kept;
    return is_busy;
}

void brume_frame_stream_forget(brume_frame_stream *stream, const brume_bvol *bvol) {
    pthread_mutex_lock(&stream->mutex);
    while (free_slots_of(stream, bvol))
        pthread_cond_wait(&stream->changed, &stream->mutex);
    pthread_mutex_unlock(&stream->mutex);
}

uint64_t brume_frame_stream_bytes(const brume_frame_stream *stream) {
    return stream->held_bytes;
}

void brume_frame_stream_begin(brume_frame_stream *stream, uint64_t budget_bytes) {
    pthread_mutex_lock(&stream->mutex);
    stream->round++;
    stream->budget_bytes = budget_bytes;
    stream->asked_bytes = 0;
}

/* Of the first slot whose serial is not smaller. */
static size_t find_place(const brume_frame_stream *stream, uint64_t serial) {
    size_t low = 0, high = stream->slots.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (stream->slots.items[middle]->serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t bytes_of(const brume_frame_key *key) {
    return brume_bvol_memory_bytes(key->bvol, key->index, key->mip, key->channels);
}

static brume_frame_slot *keep(brume_frame_stream *stream, brume_frame_slot *slot) {
    if (slot->round != stream->round) {
        slot->round = stream->round;
        slot->turn = stream->turn++;
        stream->asked_bytes += slot->bytes;
    }
    return slot;
}

brume_frame_slot *brume_frame_stream_need(brume_frame_stream *stream, const brume_frame_key *key) {
    const uint64_t serial = brume_frame_key_serial(key);
    const size_t at = find_place(stream, serial), count = stream->slots.count;
    if (at == count || stream->slots.items[at]->serial != serial) {
        const brume_frame_slot slot = {.key = *key, .serial = serial, .bytes = bytes_of(key)};
        brume_array_push(&stream->slots, NULL);
        brume_frame_slot **place = &stream->slots.items[at];
        memmove(place + 1, place, (count - at) * sizeof *place);
        *place = brume_duplicate(&slot, 1, sizeof slot);
        stream->held_bytes += slot.bytes;
    }
    return keep(stream, stream->slots.items[at]);
}

void brume_frame_stream_read_ahead(brume_frame_stream *stream, const brume_frame_key *key) {
    if (stream->asked_bytes + bytes_of(key) <= stream->budget_bytes)
        brume_frame_stream_need(stream, key);
}

bool brume_frame_slot_is_done(const brume_frame_slot *slot) {
    return slot->state == SLOT_DONE;
}

/* A missing channel counts for more than any distance in time, and that for more than a mip. */
static uint64_t difference(const brume_frame_key *wanted, const brume_frame_key *held, bool loops) {
    uint64_t frames = (uint64_t)llabs((int64_t)wanted->index - held->index);
    if (loops)
        frames = BRUME_MIN(frames, wanted->bvol->description.frame_count - frames);
    const uint64_t missing = wanted->channels & ~held->channels;
    return missing << 40 | frames << 8 | (uint64_t)abs((int)wanted->mip - (int)held->mip);
}

brume_frame_slot *brume_frame_stream_stand_in(brume_frame_stream *stream,
                                              const brume_frame_key *key, bool loops,
                                              uint32_t *index) {
    brume_frame_slot *best = NULL;
    for (size_t at = find_place(stream, key->first_serial);
         at < stream->slots.count && stream->slots.items[at]->key.bvol == key->bvol; at++) {
        brume_frame_slot *slot = stream->slots.items[at];
        if (slot->frame &&
            (!best || difference(key, &slot->key, loops) < difference(key, &best->key, loops)))
            best = slot;
    }
    if (!best)
        return NULL;
    *index = best->key.index;
    return keep(stream, best);
}

static bool is_unwanted(const brume_frame_stream *stream, const brume_frame_slot *slot) {
    if (slot->round == stream->round || slot->state == SLOT_READING)
        return false;
    return slot->state == SLOT_QUEUED || slot->round + SPARE_ROUNDS < stream->round ||
           stream->held_bytes > stream->budget_bytes;
}

static void free_unwanted(brume_frame_stream *stream) {
    size_t kept = 0;
    for (size_t at = 0; at < stream->slots.count; at++) {
        brume_frame_slot *slot = stream->slots.items[at];
        if (is_unwanted(stream, slot))
            free_slot(stream, slot);
        else
            stream->slots.items[kept++] = slot;
    }
    stream->slots.count = kept;
}

void brume_frame_stream_end(brume_frame_stream *stream) {
    free_unwanted(stream);
    brume_frame_slot *first = first_in_queue(stream);
    if (first && !stream->has_reader)
        stream->has_reader = pthread_create(&stream->reader, NULL, run_reader, stream) == 0;
    /* Where the system refuses a thread, a stall is better than a volume that never shows. */
    if (first && !stream->has_reader)
        read_slot(stream, first);
    if (first)
        pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->mutex);
}

brume_loaded_frame *brume_frame_stream_await(brume_frame_stream *stream, brume_frame_slot *slot,
                                             brume_error *error) {
    pthread_mutex_lock(&stream->mutex);
    if (slot->state == SLOT_QUEUED)
        read_slot(stream, slot);
    while (slot->state != SLOT_DONE)
        pthread_cond_wait(&stream->changed, &stream->mutex);
    pthread_mutex_unlock(&stream->mutex);
    if (slot->failure)
        *error = *slot->failure;
    return slot->frame;
}
