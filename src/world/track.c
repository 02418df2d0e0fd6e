#include "world/track.h"

#include <math.h>

enum {
    MOMENTS_PER_TRACK = 64
};

static bool check_keys(const brume_track_desc *desc, const brume_track_target *target,
                       brume_error *error) {
    if (desc->key_count && (!desc->times || !desc->values))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "a track needs times and values");
    const brume_field_range ranges[] = {
        {"a key's time", desc->times, desc->key_count, -BRUME_MAX_MAGNITUDE, BRUME_MAX_MAGNITUDE},
        {"a key's value", desc->values, desc->key_count * target->width, target->min, target->max},
    };
    if (!brume_choice_check("curve", (int)desc->curve, BRUME_CURVE_STEP, error) ||
        !brume_fields_check(ranges, BRUME_COUNT(ranges), error))
        return false;
    for (size_t key = 1; key < desc->key_count; key++)
        if (desc->times[key] <= desc->times[key - 1])
            return brume_fail(error, BRUME_ERROR_ARGUMENT,
                              "the times of keys must rise, but %g follows %g", desc->times[key],
                              desc->times[key - 1]);
    return true;
}

static void free_track(brume_track *track) {
    free(track->times);
    free(track->values);
}

bool brume_tracks_set(brume_tracks *tracks, const brume_track_target *targets,
                      const brume_track_desc *desc, brume_error *error) {
    const brume_track_target *target = targets;
    while (target && target->field && target->field != desc->field)
        target++;
    if (!target || !target->field)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "it has no such field for a track to drive");
    if (!check_keys(desc, target, error))
        return false;

    for (size_t index = 0; index < tracks->count; index++)
        if (tracks->items[index].target == target) {
            free_track(&tracks->items[index]);
            tracks->items[index] = tracks->items[--tracks->count];
            break;
        }
    if (desc->key_count == 0)
        return true;
    const brume_track track = {
        .target = target,
        .curve = desc->curve,
        .loop = desc->loop,
        .key_count = desc->key_count,
        .times = brume_duplicate(desc->times, desc->key_count, sizeof(double)),
        .values = brume_duplicate(desc->values, desc->key_count, target->width * sizeof(double)),
    };
    brume_array_push(tracks, track);
    return true;
}

void brume_tracks_free(brume_tracks *tracks) {
    for (size_t index = 0; index < tracks->count; index++)
        free_track(&tracks->items[index]);
    free(tracks->items);
}

brume_hermite brume_hermite_weights(double t, double span) {
    const double square = t * t, cube = square * t;
    return (brume_hermite){
        .from = 2 * cube - 3 * square + 1,
        .from_slope = span * (cube - 2 * square + t),
        .to = 3 * square - 2 * cube,
        .to_slope = span * (cube - square),
    };
}

static const double *key_value(const brume_track *track, size_t key) {
    return track->values + key * track->target->width;
}

static bool keys_are_equal(const brume_track *track, size_t a, size_t b) {
    for (size_t component = 0; component < track->target->width; component++)
        if (key_value(track, a)[component] != key_value(track, b)[component])
            return false;
    return true;
}

/* Span n runs from key n to the next. */
static double span_seconds(const brume_track *track, size_t span) {
    return track->times[span + 1] - track->times[span];
}

static double span_slope(const brume_track *track, size_t span, size_t component) {
    return (key_value(track, span + 1)[component] - key_value(track, span)[component]) /
           span_seconds(track, span);
}

/* That of the parabola through a key and its neighbours, or 0 beside a pause, which must not
 * drift. The ends of a closed loop are neighbours; other ends take their one span's slope. */
static double key_slope(const brume_track *track, size_t key, size_t component) {
    const size_t last = track->key_count - 1;
    const bool closed = track->loop && keys_are_equal(track, 0, last);
    size_t before = key - 1, after = key;
    if (key == 0)
        before = closed ? last - 1 : 0;
    if (key == last)
        after = closed ? 0 : last - 1;
    if (keys_are_equal(track, before, before + 1) || keys_are_equal(track, after, after + 1))
        return 0;
    const double before_seconds = span_seconds(track, before);
    const double after_seconds = span_seconds(track, after);
    return (span_slope(track, before, component) * after_seconds +
            span_slope(track, after, component) * before_seconds) /
           (before_seconds + after_seconds);
}

/* The last key that is not after `seconds`, or the first. */
static size_t find_key(const brume_track *track, double seconds) {
    size_t low = 0, high = track->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(track->times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

static double sample(const brume_track *track, double seconds, size_t component) {
    const size_t key = find_key(track, seconds);
    const double from = key_value(track, key)[component];
    if (track->curve == BRUME_CURVE_STEP || key + 1 == track->key_count ||
        seconds <= track->times[key])
        return from;
    const double rise = key_value(track, key + 1)[component] - from;
    const double t = (seconds - track->times[key]) / span_seconds(track, key);
    if (track->curve == BRUME_CURVE_LINEAR)
        return from + t * rise;
    const brume_hermite weights = brume_hermite_weights(t, span_seconds(track, key));
    return from + weights.to * rise + weights.from_slope * key_slope(track, key, component) +
           weights.to_slope * key_slope(track, key + 1, component);
}

static double track_seconds(const brume_track *track, double seconds) {
    const double first = track->times[0], last = track->times[track->key_count - 1];
    if (!track->loop || first == last || (seconds >= first && seconds <= last))
        return seconds;
    const double period = last - first;
    return seconds - floor((seconds - first) / period) * period;
}

void brume_tracks_apply(const brume_tracks *tracks, double seconds, void *desc) {
    for (size_t index = 0; index < tracks->count; index++) {
        const brume_track *track = &tracks->items[index];
        const brume_track_target *target = track->target;
        double *field = (double *)((char *)desc + target->offset);
        /* A smooth curve may overshoot the field's range. */
        for (size_t component = 0; component < target->width; component++) {
            const double value = sample(track, track_seconds(track, seconds), component);
            field[component] = fmin(fmax(value, target->min), target->max);
        }
    }
}

bool brume_tracks_drive(const brume_tracks *tracks, uint32_t fields) {
    for (size_t index = 0; index < tracks->count; index++)
        if (tracks->items[index].target->field & fields)
            return true;
    return false;
}

double brume_tracks_end_seconds(const brume_tracks *tracks) {
    double end = 0;
    for (size_t index = 0; index < tracks->count; index++)
        end = fmax(end, tracks->items[index].times[tracks->items[index].key_count - 1]);
    return end;
}

brume_moments brume_tracks_moments(const brume_tracks *tracks) {
    brume_moments moments = {0};
    for (size_t index = 0; index < tracks->count; index++) {
        const brume_track *track = &tracks->items[index];
        const size_t last = track->key_count - 1;
        for (size_t span = 0; span < last; span++) {
            const size_t steps = brume_divide_up(MOMENTS_PER_TRACK, last);
            for (size_t step = 0; step < steps; step++)
                brume_array_push(&moments,
                                 track->times[span] + span_seconds(track, span) * step / steps);
        }
        brume_array_push(&moments, track->times[last]);
    }
    if (moments.count == 0)
        brume_array_push(&moments, 0);
    return moments;
}
