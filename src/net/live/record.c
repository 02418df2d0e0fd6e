#include "net/live/record.h"

#include <float.h>
#include <math.h>

enum {
    CODE_BITS = 4,
    LAST_CODE = (1 << CODE_BITS) - 1,
    WIDTH_BITS = 6,
    COARSE_FLOAT_BITS = 20 /* 11 of them are the mantissa's */
};

static const double COARSEST_RADIANS = 1.0 / 16;
static const double SHORTEST_PERIOD_SECONDS = 1.0 / 64; /* each code is √2 times as long */
/* A joint turns only a limb, which is about this much shorter than the whole. */
static const double LIMBS_ACROSS = 4;
static const double LEAST_UNIT = 1e-3;
static const double MOST_STEPS = 0x1p61;

/* What the three parts of a joint are rounded to. */
typedef struct steps {
    double length, radians, scale;
} steps;

uint32_t brume_channel_count(const brume_replica_head *head) {
    return head->joint_count + brume_divide_up(head->value_count, BRUME_VALUES_PER_CHANNEL);
}

static double scale_unit(const brume_trs *first) {
    const brume_dvec3 scale = first->scale;
    return fmax(fmax(fabs(scale.x), fabs(scale.y)), fmax(fabs(scale.z), LEAST_UNIT));
}

/* The root's place is in the world's units, and the others' are in the replica's own. */
static double length_unit(const brume_replica *replica, uint32_t joint) {
    return fmax(replica->head.size * (joint ? 1 : scale_unit(replica->first.joints)), LEAST_UNIT);
}

uint32_t brume_precision_for(const brume_replica *replica, double size_m, double step_m) {
    const double lever_m = replica->head.joint_count ? fmax(size_m, length_unit(replica, 0)) : 1;
    return (uint32_t)fmin(fmax(ceil(log2(COARSEST_RADIANS * lever_m / step_m)), 0),
                          BRUME_FINEST_PRECISION);
}

static steps steps_of(const brume_replica *replica, uint32_t joint, uint32_t precision) {
    const double radians = COARSEST_RADIANS / (1u << precision);
    return (steps){radians * length_unit(replica, joint), radians * (joint ? LIMBS_ACROSS : 1),
                   radians * scale_unit(&replica->first.joints[joint])};
}

/* Whole numbers, with the sign in the lowest bit, and the width that the largest needs. */
typedef struct rounded_vector {
    uint64_t parts[3];
    uint32_t width;
} rounded_vector;

static rounded_vector round_vector(brume_dvec3 vector, double step) {
    rounded_vector rounded = {0};
    uint64_t all = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t count = llrint(fmin(fmax(vector.raw[axis] / step, -MOST_STEPS), MOST_STEPS));
        rounded.parts[axis] = count < 0 ? 2 * (uint64_t)-count - 1 : 2 * (uint64_t)count;
        all |= rounded.parts[axis];
    }
    rounded.width = all ? 64 - __builtin_clzll(all) : 0;
    return rounded;
}

static void put_vector(brume_bits *bits, rounded_vector vector) {
    brume_bits_put(bits, BRUME_MIN(vector.width, LAST_CODE), CODE_BITS);
    if (vector.width >= LAST_CODE)
        brume_bits_put(bits, vector.width, WIDTH_BITS);
    for (int axis = 0; axis < 3; axis++)
        brume_bits_put(bits, vector.parts[axis], vector.width);
}

static brume_dvec3 take_vector(brume_bits *bits, double step) {
    uint32_t width = (uint32_t)brume_bits_take(bits, CODE_BITS);
    if (width == LAST_CODE)
        width = (uint32_t)brume_bits_take(bits, WIDTH_BITS);
    brume_dvec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t part = brume_bits_take(bits, width), count = (part + 1) >> 1;
        vector.raw[axis] = (double)count * (part & 1 ? -step : step);
    }
    return vector;
}

/* Most joints only turn, and say so in one bit. */
static void put_joint(brume_bits *bits, const brume_trs *first, const brume_trs *now, steps step) {
    const rounded_vector shift =
        round_vector(brume_dvec3_subtract(now->translation, first->translation), step.length);
    const rounded_vector growth =
        round_vector(brume_dvec3_subtract(now->scale, first->scale), step.scale);
    put_vector(bits,
               round_vector(brume_turn_between(first->rotation, now->rotation), step.radians));
    brume_bits_put(bits, shift.width || growth.width, 1);
    if (shift.width || growth.width) {
        put_vector(bits, shift);
        put_vector(bits, growth);
    }
}

static brume_trs take_joint(brume_bits *bits, brume_trs joint, steps step) {
    joint.rotation = brume_turn_apply(joint.rotation, take_vector(bits, step.radians));
    if (brume_bits_take(bits, 1)) {
        joint.translation = brume_dvec3_add(joint.translation, take_vector(bits, step.length));
        joint.scale = brume_dvec3_add(joint.scale, take_vector(bits, step.scale));
    }
    return joint;
}

/* A value that steps may be a set of flags or a time, so it goes whole. */
static uint32_t value_width(const brume_replica_head *head, uint32_t index, uint32_t precision) {
    return index >= head->smooth_count || precision == BRUME_FINEST_PRECISION ? 64
                                                                              : COARSE_FLOAT_BITS;
}

static void put_value(brume_bits *bits, double value, uint32_t width) {
    if (width == 64) {
        brume_bits_put_real(bits, value);
        return;
    }
    const float single = (float)fmin(fmax(value, -FLT_MAX / 2), FLT_MAX / 2);
    uint32_t pattern;
    memcpy(&pattern, &single, sizeof single);
    brume_bits_put(bits, (pattern + (1u << (31 - width))) >> (32 - width), width);
}

static double take_value(brume_bits *bits, uint32_t width) {
    if (width == 64)
        return brume_bits_take_real(bits);
    const uint32_t pattern = (uint32_t)brume_bits_take(bits, width) << (32 - width);
    float single;
    memcpy(&single, &pattern, sizeof single);
    bits->failed |= !isfinite(single);
    return single;
}

brume_value_range brume_channel_values(const brume_replica_head *head, uint32_t channel) {
    const uint32_t first = (channel - head->joint_count) * BRUME_VALUES_PER_CHANNEL;
    return (brume_value_range){first,
                               BRUME_MIN(head->value_count - first, BRUME_VALUES_PER_CHANNEL)};
}

static void put_values(brume_bits *bits, const brume_replica *replica, const double *values,
                       brume_value_range range, uint32_t precision) {
    uint32_t changed = 0;
    for (uint32_t index = 0; index < range.count; index++)
        changed |=
            (uint32_t)(values[range.first + index] != replica->first.values[range.first + index])
            << index;
    brume_bits_put(bits, changed != 0, 1);
    brume_bits_put(bits, changed, changed ? range.count : 0);
    for (uint32_t index = range.first; changed; index++, changed >>= 1)
        if (changed & 1)
            put_value(bits, values[index], value_width(&replica->head, index, precision));
}

static void take_values(brume_bits *bits, const brume_replica *replica, double *values,
                        brume_value_range range, uint32_t precision) {
    uint64_t changed = brume_bits_take(bits, 1) ? brume_bits_take(bits, range.count) : 0;
    for (uint32_t index = range.first; index < range.first + range.count; index++, changed >>= 1)
        values[index] = changed & 1
                            ? take_value(bits, value_width(&replica->head, index, precision))
                            : replica->first.values[index];
}

static void put_channel(brume_bits *bits, const brume_replica *replica, brume_replica_state state,
                        uint32_t channel, uint32_t precision) {
    if (channel < replica->head.joint_count)
        put_joint(bits, &replica->first.joints[channel], &state.joints[channel],
                  steps_of(replica, channel, precision));
    else
        put_values(bits, replica, state.values, brume_channel_values(&replica->head, channel),
                   precision);
}

static void put_heading(brume_bits *bits, brume_record record) {
    const double code = round(2 * log2(record.period_seconds / SHORTEST_PERIOD_SECONDS));
    brume_bits_put(bits, record.precision, CODE_BITS);
    brume_bits_put(bits, (uint64_t)fmin(fmax(code, 0), LAST_CODE), CODE_BITS);
    brume_bits_put(bits, record.is_resting, 1);
    brume_bits_put(bits, record.first_channel != 0, 1);
    if (record.first_channel)
        brume_bits_put_count(bits, record.first_channel);
}

/* A set bit after the last channel ends the record, so that it needs no count. */
uint32_t brume_record_encode(const brume_replica *replica, brume_replica_state state,
                             brume_record record, brume_bits *bits) {
    put_heading(bits, record);
    uint32_t count = 0;
    brume_bits whole = *bits;
    for (; count < record.channel_count; count++) {
        put_channel(bits, replica, state, record.first_channel + count, record.precision);
        if (bits->failed || bits->position == 8 * bits->byte_count)
            break;
        whole = *bits;
    }
    *bits = whole;
    brume_bits_put(bits, 1, 1);
    return count;
}

bool brume_record_decode(const brume_replica *replica, brume_bits *bits, brume_record *record,
                         brume_replica_state state) {
    const brume_replica_head *head = &replica->head;
    const uint32_t last_byte = bits->byte_count ? bits->bytes[bits->byte_count - 1] : 0;
    if (last_byte == 0)
        return false;
    const size_t end = 8 * (bits->byte_count - 1) + 31 - __builtin_clz(last_byte);
    record->precision = (uint32_t)brume_bits_take(bits, CODE_BITS);
    record->period_seconds =
        SHORTEST_PERIOD_SECONDS * exp2((double)brume_bits_take(bits, CODE_BITS) / 2);
    record->is_resting = brume_bits_take(bits, 1);
    record->first_channel = brume_bits_take(bits, 1) ? brume_bits_take_count(bits) : 0;
    uint32_t channel = record->first_channel;
    for (; !bits->failed && bits->position < end && channel < brume_channel_count(head); channel++)
        if (channel < head->joint_count)
            state.joints[channel] = take_joint(bits, replica->first.joints[channel],
                                               steps_of(replica, channel, record->precision));
        else
            take_values(bits, replica, state.values, brume_channel_values(head, channel),
                        record->precision);
    record->channel_count = channel - record->first_channel;
    return !bits->failed && bits->position == end;
}
