#include "net/live/schedule.h"

#include "net/live/record.h"

#include <math.h>

enum {
    PACKET_OVERHEAD_BYTES = BRUME_IP_BYTES + BRUME_SNAPSHOT_OVERHEAD_BYTES,
    FRAME_BYTES = 6, /* the most that an id and a length take */
    WORTHWHILE_BYTES = 400,
    GUESSED_ROOT_BYTES = 14,
    GUESSED_CHANNEL_BYTES = 3
};

/* Credit is earned at the rest of the budget, and this much can be saved up. */
static const double BURST_SHARE = 0.08;
/* Of what is earned. With the rest, a backlog clears. */
static const double PLANNED_SHARE = 0.96;
static const double PLAN_SECONDS = 0.25, REST_SECONDS = 0.25, HEARTBEAT_SECONDS = 0.1;
static const double QUICKEST_PERIOD_SECONDS = 1.0 / 30, SETTLING_PERIOD_SECONDS = 0.25;

static brume_slot create_slot(const brume_replica *replica) {
    return (brume_slot){
        .id = replica->head.id,
        .label_hash = brume_label_hash(replica->label),
        .is_resting = true,
        .root.bytes = GUESSED_ROOT_BYTES,
        .whole.bytes =
            GUESSED_ROOT_BYTES + GUESSED_CHANNEL_BYTES * brume_channel_count(&replica->head),
    };
}

static void follow_structure(brume_schedule *schedule, brume_census_list list) {
    brume_slot *slots = brume_allocate(list.count, sizeof *slots);
    const brume_slot *old = schedule->slots.items;
    size_t next = 0;
    for (size_t index = 0; index < list.count; index++) {
        const brume_replica *replica = &list.rows[index]->replica;
        while (next < schedule->slots.count && old[next].id < replica->head.id)
            next++;
        const bool is_kept = next < schedule->slots.count && old[next].id == replica->head.id;
        slots[index] = is_kept ? old[next] : create_slot(replica);
    }
    free(schedule->slots.items);
    schedule->slots.items = slots;
    schedule->slots.count = list.count;
    schedule->revision = list.revision;
}

/* True if it has begun to move or to be wanted, which cannot wait for the next plan. */
static bool follow_row(brume_slot *slot, const brume_census_row *row, const brume_wish *wish,
                       double now) {
    const bool was_wanted = slot->is_wanted, was_resting = slot->is_resting;
    slot->is_wanted =
        slot->id <= wish->known_id && !brume_wish_owns(wish, &row->replica, slot->label_hash);
    if (slot->seen_tick != row->changed_tick)
        slot->changed_seconds = now;
    slot->seen_tick = row->changed_tick;
    slot->is_resting = !row->changed_tick || now - slot->changed_seconds > REST_SECONDS;
    slot->was_sent &= slot->is_wanted;
    const bool starts = slot->is_wanted && (!was_wanted || (was_resting && !slot->is_resting));
    if (starts || !slot->is_resting)
        slot->rest_count = 0;
    if (starts) {
        slot->root.period_seconds = slot->whole.period_seconds = 0;
        slot->root.due_seconds = slot->whole.due_seconds = -INFINITY;
    }
    return starts;
}

typedef struct telling {
    size_t index;
    bool is_root;
    double lateness; /* in its own periods, so that a slow stream gives way, but not for ever */
} telling;

typedef BRUME_ARRAY(telling) tellings;

static int compare_lateness(const void *a, const void *b) {
    const double first = ((const telling *)a)->lateness, second = ((const telling *)b)->lateness;
    return (first < second) - (first > second);
}

/* One that has just started is due at once. If it is not the only stream, it is spread over its
 * period, or a whole crowd's would fall due together. */
static void list_if_due(tellings *due, brume_slot *slot, size_t index, bool is_root, double now) {
    brume_stream *stream = is_root ? &slot->root : &slot->whole;
    if (stream->period_seconds == 0)
        return;
    if (stream->due_seconds == -INFINITY) {
        const double phase = is_root || slot->root.period_seconds == 0 ? 0 : slot->id * 0.618034;
        stream->due_seconds = now + (phase - floor(phase)) * stream->period_seconds;
    }
    if (stream->due_seconds <= now)
        brume_array_push(due, (telling){index, is_root,
                                        (now - stream->due_seconds + QUICKEST_PERIOD_SECONDS) /
                                            stream->period_seconds});
}

typedef struct outbox {
    brume_schedule *schedule;
    brume_send_function *send;
    void *user;
    uint8_t body[BRUME_SNAPSHOT_BODY_BYTES];
    size_t size;
} outbox;

static void flush(outbox *box) {
    box->send(box->user, (brume_bytes){box->body, box->size});
    box->schedule->credit_bytes -= (double)(PACKET_OVERHEAD_BYTES + box->size);
    box->schedule->sent_seconds = box->schedule->clock_seconds;
    box->size = 0;
}

/* Gives the bytes that it took, or 0 if there is no credit for it. */
static size_t add_record(outbox *box, uint32_t id, brume_bits record) {
    const size_t record_bytes = brume_bits_used_bytes(&record), most = FRAME_BYTES + record_bytes;
    if (box->size + most > sizeof box->body)
        flush(box);
    if ((double)(PACKET_OVERHEAD_BYTES + box->size + most) > box->schedule->credit_bytes)
        return 0;
    uint8_t frame[FRAME_BYTES] = {0};
    brume_bits bits = {.bytes = frame, .byte_count = sizeof frame};
    brume_bits_put_count(&bits, id);
    brume_bits_put(&bits, record_bytes, 8);
    const size_t frame_bytes = brume_bits_used_bytes(&bits);
    memcpy(box->body + box->size, frame, frame_bytes);
    memcpy(box->body + box->size + frame_bytes, record.bytes, record_bytes);
    box->size += frame_bytes + record_bytes;
    return frame_bytes + record_bytes;
}

/* A period counts from when it was due, so that the rate is kept, but no arrears pile up. */
static void end_telling(brume_slot *slot, brume_stream *stream, double now) {
    stream->due_seconds =
        fmax(stream->due_seconds, now - stream->period_seconds / 2) + stream->period_seconds;
    slot->was_sent = true;
    slot->rest_count += slot->is_resting && slot->rest_count < 32;
}

/* False if the credit ran out. The rest of it then follows later. */
static bool tell(outbox *box, brume_slot *slot, const brume_census_row *row, bool is_root) {
    brume_stream *stream = is_root ? &slot->root : &slot->whole;
    const uint32_t start = !is_root && slot->root.period_seconds > 0;
    const uint32_t end = is_root ? 1 : brume_channel_count(&row->replica.head);
    const uint32_t first = is_root ? 0 : BRUME_MAX(slot->next_channel, start);
    brume_record record = {slot->precision,
                           slot->is_resting ? SETTLING_PERIOD_SECONDS : stream->period_seconds,
                           .first_channel = first, .is_resting = slot->is_resting};
    size_t bytes = 0;
    while (record.first_channel < end) {
        uint8_t buffer[BRUME_RECORD_MOST_BYTES] = {0};
        brume_bits bits = {.bytes = buffer, .byte_count = sizeof buffer};
        record.channel_count = end - record.first_channel;
        const uint32_t count = brume_record_encode(&row->replica, row->now, record, &bits);
        const size_t added = add_record(box, slot->id, bits);
        if (!added)
            return false;
        bytes += added;
        record.first_channel += BRUME_MAX(count, 1);
        if (!is_root)
            slot->next_channel = record.first_channel % end;
    }
    if (first == start)
        stream->bytes += ((double)bytes - stream->bytes) / 2;
    end_telling(slot, stream, box->schedule->clock_seconds);
    return true;
}

static void tell_all(outbox *box, brume_census_list list) {
    brume_schedule *schedule = box->schedule;
    brume_slot *slots = schedule->slots.items;
    tellings due = {0};
    for (size_t index = 0; index < list.count; index++) {
        if (!slots[index].is_wanted)
            continue;
        list_if_due(&due, &slots[index], index, true, schedule->clock_seconds);
        list_if_due(&due, &slots[index], index, false, schedule->clock_seconds);
    }
    if (due.count)
        qsort(due.items, due.count, sizeof *due.items, compare_lateness);
    for (size_t next = 0; next < due.count; next++) {
        const telling one = due.items[next];
        if (!one.is_root)
            brume_census_complete(list, one.index);
        if (!tell(box, &slots[one.index], list.rows[one.index], one.is_root))
            break;
    }
    free(due.items);
    const bool is_silent = schedule->clock_seconds - schedule->sent_seconds >= HEARTBEAT_SECONDS;
    if (box->size || (is_silent && schedule->credit_bytes >= PACKET_OVERHEAD_BYTES))
        flush(box);
}

static uint32_t find_settled_id(const brume_schedule *schedule, brume_census_list list,
                                uint32_t known_id) {
    for (size_t index = 0; index < list.count; index++) {
        const brume_slot *slot = &schedule->slots.items[index];
        if (slot->is_wanted && !slot->was_sent && brume_row_has_news(list.rows[index]))
            return slot->id - 1;
    }
    return known_id;
}

void brume_schedule_update(brume_schedule *schedule, brume_census_list list, const brume_wish *wish,
                           double clock_seconds, brume_send_function *send, void *user) {
    const double budget = schedule->budget_bytes_per_second, earned = (1 - BURST_SHARE) * budget;
    const double passed = fmin(clock_seconds - schedule->clock_seconds, HEARTBEAT_SECONDS);
    schedule->clock_seconds = clock_seconds;
    schedule->interval_seconds += (passed - schedule->interval_seconds) / 8;
    schedule->credit_bytes = fmin(schedule->credit_bytes + earned * passed, BURST_SHARE * budget);
    if (schedule->revision != list.revision)
        follow_structure(schedule, list);
    bool needs_plan = clock_seconds - schedule->planned_seconds >= PLAN_SECONDS;
    for (size_t index = 0; index < list.count; index++)
        needs_plan |=
            follow_row(&schedule->slots.items[index], list.rows[index], wish, clock_seconds);

    /* On a small budget, a packet for each update would be mostly headers. */
    const double gap_seconds = WORTHWHILE_BYTES / earned;
    if (needs_plan) {
        const double packets =
            earned / BRUME_PACKET_BYTES + 0.5 / fmax(gap_seconds, schedule->interval_seconds);
        brume_plan(schedule->slots.items, list, wish,
                   PLANNED_SHARE * earned - packets * PACKET_OVERHEAD_BYTES);
        schedule->planned_seconds = clock_seconds;
    }
    schedule->settled_id = find_settled_id(schedule, list, wish->known_id);
    if (clock_seconds - schedule->sent_seconds >= gap_seconds)
        tell_all(&(outbox){schedule, send, .user = user}, list);
}

void brume_schedule_free(brume_schedule *schedule) {
    free(schedule->slots.items);
}
