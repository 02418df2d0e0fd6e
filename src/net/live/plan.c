/* The budget goes to four claims in turn, each with a cap on its share: repeats of what is at rest,
 * since any packet may be lost; a floor for all that moves, so that none freezes; a high rate for
 * the nearest; and what is left by size in the guest's view. */
#include "net/live/plan.h"

#include "net/live/record.h"

#include <math.h>

enum {
    NEAREST_COUNT = 24,
    PRECISION_EVERYWHERE = 10,
    BISECTIONS = 24
};

static const double RESTING_HERTZ = 0.25, RESTING_SHARE = 0.1;
static const double ROOT_FLOOR_HERTZ = 1.5, ROOT_FLOOR_SHARE = 0.3;
static const double WHOLE_FLOOR_HERTZ = 0.25, WHOLE_FLOOR_SHARE = 0.08;
static const double NEAREST_HERTZ = 24, NEAREST_SHARE = 0.55;
static const double MOST_HERTZ = 30;
/* A root is cheap, and its error shows the most, so it is told this much more often. */
static const double ROOT_FAVOUR = 3;
static const double ROUNDING_RADIANS = 1e-3; /* about a pixel */
static const double UNSEEN_WEIGHT = 0.25, EVERYWHERE_IMPORTANCE = 0.1;

typedef struct claim {
    brume_slot *slot;
    double distance_m, importance;
    bool has_root_stream;
    double root_hertz, whole_hertz;
} claim;

typedef BRUME_ARRAY(claim) claims;

bool brume_row_has_news(const brume_census_row *row) {
    return row->changed_tick || row->replica.head.flags & BRUME_REPLICA_IS_ANIMATED;
}

static claim weigh(brume_slot *slot, const brume_census_row *row, const brume_wish *wish) {
    const brume_replica_head *head = &row->replica.head;
    if (head->flags & BRUME_REPLICA_IS_EVERYWHERE) {
        const bool is_camera = head->kind == BRUME_REPLICA_CAMERA;
        slot->precision = is_camera ? BRUME_FINEST_PRECISION : PRECISION_EVERYWHERE;
        return (claim){slot, is_camera ? 0 : INFINITY, .importance = EVERYWHERE_IMPORTANCE};
    }
    const brume_dvec3 offset = brume_dvec3_subtract(row->center, wish->eye);
    const double distance_m = brume_dvec3_length(offset);
    const double reach_m = fmax(distance_m, fmax(row->size_m, 1e-3));
    const double facing = (brume_dvec3_dot(offset, wish->forward) + row->size_m) / reach_m;
    slot->precision = brume_precision_for(&row->replica, row->size_m, ROUNDING_RADIANS * reach_m);
    return (claim){slot, distance_m,
                   fmax(row->size_m / reach_m, 1e-6) * fmin(fmax(2 * facing, UNSEEN_WEIGHT), 1),
                   .has_root_stream = head->joint_count > 1};
}

static int compare_distances(const void *a, const void *b) {
    const double first = ((const claim *)a)->distance_m, second = ((const claim *)b)->distance_m;
    return (first > second) - (first < second);
}

static double cost_of(const claim *one) {
    return one->whole_hertz * one->slot->whole.bytes +
           (one->root_hertz > one->whole_hertz ? one->root_hertz * one->slot->root.bytes : 0);
}

static void raise_rates(claim *one, double root_hertz, double whole_hertz) {
    one->whole_hertz = fmax(one->whole_hertz, one->has_root_stream ? whole_hertz : root_hertz);
    if (one->has_root_stream)
        one->root_hertz = fmax(one->root_hertz, root_hertz);
}

static void grant_floors(claims moving, double bytes_per_second) {
    double root_bytes = 0, whole_bytes = 0;
    for (const claim *one = moving.items; one < moving.items + moving.count; one++) {
        root_bytes += (one->has_root_stream ? one->slot->root : one->slot->whole).bytes;
        whole_bytes += one->has_root_stream ? one->slot->whole.bytes : 0;
    }
    const double root_hertz =
        fmin(ROOT_FLOOR_HERTZ, ROOT_FLOOR_SHARE * bytes_per_second / root_bytes);
    const double whole_hertz =
        fmin(WHOLE_FLOOR_HERTZ, WHOLE_FLOOR_SHARE * bytes_per_second / whole_bytes);
    for (size_t index = 0; index < moving.count; index++)
        raise_rates(&moving.items[index], root_hertz, whole_hertz);
}

static void grant_nearest(claims moving, double bytes_per_second) {
    size_t count = 0;
    double bytes = 0;
    for (;
         count < BRUME_MIN(moving.count, NEAREST_COUNT) && isfinite(moving.items[count].distance_m);
         count++)
        bytes += moving.items[count].slot->whole.bytes;
    const double hertz = fmin(NEAREST_HERTZ, NEAREST_SHARE * bytes_per_second / bytes);
    for (size_t index = 0; index < count; index++)
        raise_rates(&moving.items[index], hertz, hertz);
}

static claim with_gain(claim one, double gain) {
    const double hertz = gain * one.importance;
    raise_rates(&one, fmin(ROOT_FAVOUR * hertz, MOST_HERTZ), fmin(hertz, MOST_HERTZ));
    return one;
}

static void grant_rest(claims moving, double bytes_per_second) {
    double low = -10, high = 25; /* the gain's logarithm */
    for (int step = 0; step < BISECTIONS; step++) {
        const double middle = (low + high) / 2, gain = exp2(middle);
        double cost = 0;
        for (size_t index = 0; index < moving.count; index++) {
            const claim tried = with_gain(moving.items[index], gain);
            cost += cost_of(&tried);
        }
        *(cost > bytes_per_second ? &high : &low) = middle;
    }
    for (size_t index = 0; index < moving.count; index++)
        moving.items[index] = with_gain(moving.items[index], exp2(low));
}

/* The time since its last telling still counts. */
static void set_rate(brume_stream *stream, double hertz) {
    const double period_seconds = hertz > 0 ? 1 / hertz : 0;
    stream->due_seconds += period_seconds - stream->period_seconds;
    stream->period_seconds = period_seconds;
}

/* The first repeats follow soon, in case the telling of its last move was lost. */
static double plan_resting(brume_slot *slots, brume_census_list list, double bytes_per_second) {
    double bytes = 0;
    for (size_t index = 0; index < list.count; index++)
        if (slots[index].is_resting && slots[index].is_wanted &&
            brume_row_has_news(list.rows[index]))
            bytes += slots[index].whole.bytes;
    const double hertz = fmin(RESTING_HERTZ, RESTING_SHARE * bytes_per_second / bytes);
    double cost = 0;
    for (size_t index = 0; index < list.count; index++) {
        brume_slot *slot = &slots[index];
        const bool is_told = slot->is_wanted && brume_row_has_news(list.rows[index]);
        if (is_told && !slot->is_resting)
            continue;
        slot->precision = BRUME_FINEST_PRECISION;
        set_rate(&slot->root, 0);
        set_rate(&slot->whole,
                 is_told ? fmax(hertz, hertz / RESTING_HERTZ * ldexp(4, -(int)slot->rest_count))
                         : 0);
        cost += is_told ? slot->whole.bytes / slot->whole.period_seconds : 0;
    }
    return fmin(cost, bytes_per_second / 2);
}

void brume_plan(brume_slot *slots, brume_census_list list, const brume_wish *wish,
                double bytes_per_second) {
    const double left = bytes_per_second - plan_resting(slots, list, bytes_per_second);
    claims moving = {0};
    for (size_t index = 0; index < list.count; index++)
        if (slots[index].is_wanted && !slots[index].is_resting)
            brume_array_push(&moving, weigh(&slots[index], list.rows[index], wish));
    if (!moving.count)
        return;
    qsort(moving.items, moving.count, sizeof *moving.items, compare_distances);
    grant_floors(moving, left);
    grant_nearest(moving, left);
    grant_rest(moving, left);
    for (const claim *one = moving.items; one < moving.items + moving.count; one++) {
        set_rate(&one->slot->root, one->root_hertz > one->whole_hertz ? one->root_hertz : 0);
        set_rate(&one->slot->whole, one->whole_hertz);
    }
    free(moving.items);
}
