/* Chooses a BC7 block. The texels' second moments say which few layouts are worth trying; each of
 * their lines starts on the principal axis and is refined by least squares. */
#include "format/bc7.h"

#include "base/memory.h"
#include "format/bc7_block.h"
#include "format/float4.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MOST_REFINEMENTS = 3,
    /* A sum of squared errors over the block that is not worth improving: 52 dB. */
    GOOD_ENOUGH_ERROR = 20
};

/* Sums over a set of texels. They are integers below 2^24, so floats hold them exactly. */
typedef struct moments {
    brume_float4 sum, products[4];
} moments;

typedef struct source_block {
    brume_float4 rows[4][4];    /* by row and channel; the lanes are the columns */
    moments row_moments[4][16]; /* by row and set of columns */
    bool is_opaque, is_clear;
} source_block;

typedef struct scatter {
    brume_float4 mean, matrix[4];
} scatter;

/* Each set of four bits, as ones and zeros. */
static const brume_float4 lanes_of_bits[16] = {
    {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0},
    {0, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
    {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};

/* At -O2 compilers leave these short loops rolled, and their vectors then stay in memory. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is being declared. */
#define FOR_FOUR(index) _Pragma("GCC unroll 4") for (int index = 0; (index) < 4; (index)++)

static inline moments add_moments(const moments *a, const moments *b) {
    moments total = {.sum = a->sum + b->sum};
    FOR_FOUR(channel) {
        total.products[channel] = a->products[channel] + b->products[channel];
    }
    return total;
}

static void load_block(const uint8_t rgba[64], source_block *source) {
    source->is_opaque = source->is_clear = true;
    for (int row = 0; row < 4; row++) {
        moments *sets = source->row_moments[row];
        sets[0] = (moments){0};
        FOR_FOUR(column) {
            const uint8_t *bytes = &rgba[16 * row + 4 * column];
            moments texel = {.sum = {bytes[0], bytes[1], bytes[2], bytes[3]}};
            FOR_FOUR(channel) {
                source->rows[row][channel][column] = texel.sum[channel];
                texel.products[channel] = texel.sum * texel.sum[channel];
            }
            for (int earlier = 0; earlier < 1 << column; earlier++)
                sets[earlier | 1 << column] = add_moments(&sets[earlier], &texel);
            source->is_opaque &= bytes[BRUME_BC7_ALPHA] == 255;
            source->is_clear &= bytes[BRUME_BC7_ALPHA] == 0;
        }
    }
}

static inline __attribute__((always_inline)) scatter scatter_of(const source_block *source,
                                                                unsigned texels) {
    moments total = {0};
    brume_float4 counts = {0};
    FOR_FOUR(row) {
        const unsigned columns = texels >> 4 * row & 15;
        total = add_moments(&total, &source->row_moments[row][columns]);
        counts += lanes_of_bits[columns];
    }
    scatter spread = {.mean = total.sum / brume_float4_sum(counts)};
    FOR_FOUR(channel) {
        spread.matrix[channel] = total.products[channel] - spread.mean * total.sum[channel];
    }
    return spread;
}

static scatter keep_channels(scatter spread, unsigned channels) {
    const brume_float4 kept = lanes_of_bits[channels];
    spread.mean *= kept;
    FOR_FOUR(channel) {
        spread.matrix[channel] *= kept * kept[channel];
    }
    return spread;
}

/* The squared error to expect from a line: all the variance off the principal axis and a little of
 * that along it. The Frobenius norm stands in for the largest eigenvalue, which it equals where a
 * line fits. */
static inline float expected_error(const scatter *spread) {
    brume_float4 squares = {0};
    float trace = 0;
    FOR_FOUR(channel) {
        squares += spread->matrix[channel] * spread->matrix[channel];
        trace += spread->matrix[channel][channel];
    }
    return trace - 0.985f * sqrtf(brume_float4_sum(squares));
}

/* By power iteration. It is zero for texels that are all alike. */
static brume_float4 principal_axis(const scatter *spread) {
    int widest = 0;
    for (int channel = 1; channel < 4; channel++)
        if (spread->matrix[channel][channel] > spread->matrix[widest][widest])
            widest = channel;
    const float variance = spread->matrix[widest][widest];
    if (variance < 0.25f)
        return brume_float4_all(0);
    brume_float4 axis = spread->matrix[widest] / variance;
    for (int step = 0; step < 2; step++)
        axis = spread->matrix[0] * axis[0] + spread->matrix[1] * axis[1] +
               spread->matrix[2] * axis[2] + spread->matrix[3] * axis[3];
    return axis / sqrtf(brume_float4_sum(axis * axis));
}

static inline brume_float4 project_row(const brume_float4 row[4], brume_float4 axis) {
    return (row[0] * axis[0] + row[1] * axis[1]) + (row[2] * axis[2] + row[3] * axis[3]);
}

typedef struct line_fit {
    brume_float4 codes[2], values[2];    /* the ends as stored, and as decoded */
    brume_float4 indices[4], weights[4]; /* by row; a weight goes from 0 to 1 along the line */
    float error;
} line_fit;

static void span_principal_axis(const source_block *source, brume_bc7_shape shape,
                                const scatter *spread, brume_float4 ends[2]) {
    const brume_float4 axis = principal_axis(spread);
    const float centre = brume_float4_sum(axis * spread->mean);
    brume_float4 lowest = {0};
    brume_float4 highest = {0};
    FOR_FOUR(row) {
        const brume_float4 along = (project_row(source->rows[row], axis) - centre) *
                                   lanes_of_bits[shape.texels >> 4 * row & 15];
        lowest = brume_float4_min(lowest, along);
        highest = brume_float4_max(highest, along);
    }
    ends[0] = spread->mean + axis * brume_float4_least(lowest);
    ends[1] = spread->mean - axis * brume_float4_least(-highest);
}

typedef struct rounded_end {
    brume_float4 code, value;
    float error;
} rounded_end;

/* To the nearest code of the form `step` * n + `parity`. */
static inline rounded_end round_end(brume_float4 end, brume_bc7_shape shape, float step,
                                    float parity) {
    const float range = 1 << shape.end_bits;
    const brume_float4 steps = (end * ((range - 1) / 255) - parity) / step;
    rounded_end rounded;
    rounded.code =
        brume_float4_truncate(brume_float4_limit(steps, range / step - 1) + 0.5f) * step + parity;
    /* Decoders widen a code by repeating its highest bits. */
    rounded.value = brume_float4_truncate(rounded.code * (256 * (range + 1) / (range * range))) *
                    lanes_of_bits[shape.channels];
    rounded.error = brume_float4_sum((rounded.value - end) * (rounded.value - end));
    return rounded;
}

static void round_ends(const source_block *source, brume_bc7_shape shape,
                       const brume_float4 ends[2], line_fit *fit) {
    rounded_end choices[2][2];
    bool is_odd[2] = {false, false};
    for (int end = 0; end < 2; end++) {
        if (shape.parity == BRUME_BC7_PARITY_NONE) {
            choices[end][0] = round_end(ends[end], shape, 1, 0);
        } else {
            choices[end][0] = round_end(ends[end], shape, 2, 0);
            choices[end][1] = round_end(ends[end], shape, 2, 1);
            is_odd[end] = choices[end][1].error < choices[end][0].error;
        }
    }
    if (shape.parity == BRUME_BC7_PARITY_PER_LINE)
        is_odd[0] = is_odd[1] =
            choices[0][1].error + choices[1][1].error < choices[0][0].error + choices[1][0].error;
    /* Only odd codes reach an alpha of 255, and only even ones 0. */
    if (shape.channels == 0xF && (source->is_opaque || source->is_clear))
        is_odd[0] = is_odd[1] = source->is_opaque;
    for (int end = 0; end < 2; end++) {
        fit->codes[end] = choices[end][is_odd[end]].code;
        fit->values[end] = choices[end][is_odd[end]].value;
    }
}

/* Gives each texel its nearest index, and sums the errors of exactly what a decoder will give. */
static void choose_indices(const source_block *source, brume_bc7_shape shape, line_fit *fit) {
    const float last = (1 << shape.index_bits) - 1;
    const brume_float4 first = fit->values[0];
    const brume_float4 reach = fit->values[1] - first;
    const brume_float4 axis = reach * (last / (brume_float4_sum(reach * reach) + 1e-6f));
    const float origin = brume_float4_sum(axis * first);
    brume_float4 errors = {0};
    FOR_FOUR(row) {
        const brume_float4 along = project_row(source->rows[row], axis) - origin;
        fit->indices[row] = brume_float4_truncate(brume_float4_limit(along, last) + 0.5f);
        fit->weights[row] = brume_float4_truncate(fit->indices[row] * (64 / last) + 0.5f) / 64;
        brume_float4 squares = {0};
        FOR_FOUR(channel) {
            const brume_float4 miss = brume_float4_truncate(fit->weights[row] * reach[channel] +
                                                            (first[channel] + 0.5f)) -
                                      source->rows[row][channel];
            if (shape.channels >> channel & 1)
                squares += miss * miss;
        }
        errors += squares * lanes_of_bits[shape.texels >> 4 * row & 15];
    }
    fit->error = brume_float4_sum(errors);
}

/* The ends that are best for the weights of `fit`. Fails if the weights are all equal. */
static bool regress_ends(const source_block *source, brume_bc7_shape shape, brume_float4 mean,
                         const line_fit *fit, brume_float4 ends[2]) {
    brume_float4 counts = {0};
    brume_float4 sums = {0};
    brume_float4 squares = {0};
    brume_float4 products[4] = {{0}};
    FOR_FOUR(row) {
        const brume_float4 members = lanes_of_bits[shape.texels >> 4 * row & 15];
        const brume_float4 weights = fit->weights[row] * members;
        counts += members;
        sums += weights;
        squares += weights * weights;
        FOR_FOUR(channel) {
            products[channel] += weights * source->rows[row][channel];
        }
    }
    const float sum = brume_float4_sum(sums);
    const float mean_weight = sum / brume_float4_sum(counts);
    const float variance = brume_float4_sum(squares) - sum * mean_weight;
    if (variance < 1e-3f)
        return false;
    const brume_float4 product = {brume_float4_sum(products[0]), brume_float4_sum(products[1]),
                                  brume_float4_sum(products[2]), brume_float4_sum(products[3])};
    const brume_float4 slope = (product * lanes_of_bits[shape.channels] - mean * sum) / variance;
    ends[0] = mean - slope * mean_weight;
    ends[1] = ends[0] + slope;
    return true;
}

static line_fit fit_line(const source_block *source, brume_bc7_shape shape) {
    const scatter spread = keep_channels(scatter_of(source, shape.texels), shape.channels);
    brume_float4 ends[2];
    span_principal_axis(source, shape, &spread, ends);
    line_fit best;
    round_ends(source, shape, ends, &best);
    choose_indices(source, shape, &best);
    for (int round = 0; round < MOST_REFINEMENTS && best.error > 0; round++) {
        if (!regress_ends(source, shape, spread.mean, &best, ends))
            break;
        line_fit fit;
        round_ends(source, shape, ends, &fit);
        choose_indices(source, shape, &fit);
        if (fit.error >= best.error)
            break;
        best = fit;
    }
    return best;
}

typedef struct choice {
    brume_bc7_block block;
    float error;
} choice;

static void store_line(const line_fit *fit, brume_bc7_line *line) {
    FOR_FOUR(lane) {
        line->ends[0][lane] = (uint8_t)fit->codes[0][lane];
        line->ends[1][lane] = (uint8_t)fit->codes[1][lane];
        FOR_FOUR(row) {
            line->indices[4 * row + lane] = (uint8_t)fit->indices[row][lane];
        }
    }
}

static void try_layout(const source_block *source, brume_bc7_layout layout, choice *best) {
    if (best->error <= GOOD_ENOUGH_ERROR)
        return;
    line_fit fits[2];
    float error = 0;
    int line_count = 0;
    for (; line_count < 2; line_count++) {
        const brume_bc7_shape shape = brume_bc7_line_shape(layout, line_count);
        if (!shape.texels)
            break;
        fits[line_count] = fit_line(source, shape);
        error += fits[line_count].error;
        if (error >= best->error)
            return;
    }
    best->error = error;
    best->block.layout = layout;
    for (int line = 0; line < line_count; line++)
        store_line(&fits[line], &best->block.lines[line]);
}

static void try_splitting_texels(const source_block *source, choice *best) {
    if (best->error <= GOOD_ENOUGH_ERROR)
        return;
    uint8_t leaders[2] = {0, 0};
    float errors[2] = {FLT_MAX, FLT_MAX};
    for (int partition = 0; partition < BRUME_BC7_PARTITION_COUNT; partition++) {
        const scatter first = scatter_of(source, ~brume_bc7_partitions[partition]);
        const scatter second = scatter_of(source, brume_bc7_partitions[partition]);
        const float error = expected_error(&first) + expected_error(&second);
        if (error >= errors[1])
            continue;
        const int rank = error >= errors[0];
        leaders[1] = leaders[0];
        errors[1] = errors[0];
        leaders[rank] = partition;
        errors[rank] = error;
    }
    for (int rank = 0; rank < 2 && errors[rank] < best->error; rank++) {
        const uint8_t mode = source->is_opaque ? 1 : 7;
        try_layout(source, (brume_bc7_layout){.mode = mode, .partition = leaders[rank]}, best);
    }
    if (source->is_opaque && errors[0] < best->error)
        try_layout(source, (brume_bc7_layout){.mode = 3, .partition = leaders[0]}, best);
}

/* Sets apart the channel without which the others lie best on a line. */
static void try_splitting_channels(const source_block *source, choice *best) {
    const scatter spread = scatter_of(source, BRUME_BC7_ALL_TEXELS);
    uint8_t lone = BRUME_BC7_ALPHA;
    float least = FLT_MAX;
    for (int channel = 3; channel >= 0; channel--) {
        const scatter others = keep_channels(spread, 0xF & ~(1 << channel));
        const float error = expected_error(&others) + 0.015f * spread.matrix[channel][channel];
        if (error < least) {
            least = error;
            lone = channel;
        }
    }
    if (least >= best->error)
        return;
    try_layout(source, (brume_bc7_layout){.mode = 5, .lone_channel = lone}, best);
    for (int fine = 0; fine < 2; fine++)
        try_layout(source, (brume_bc7_layout){.mode = 4, .lone_channel = lone, .fine_color = fine},
                   best);
}

/* In mode 5, index 1 reaches every 8-bit value from two ends close to it. */
static brume_bc7_block encode_one_color(const uint8_t rgba[4]) {
    brume_bc7_block block = {.layout = {.mode = 5, .lone_channel = BRUME_BC7_ALPHA}};
    const brume_bc7_shape shape = brume_bc7_line_shape(block.layout, 0);
    for (int channel = 0; channel < 3; channel++) {
        const int near = rgba[channel] / 2;
        for (int second = BRUME_MAX(near - 1, 0); second <= BRUME_MIN(near + 1, 127); second++)
            if (brume_bc7_interpolate(shape, near, second, 1) == rgba[channel])
                block.lines[0].ends[1][channel] = second;
        block.lines[0].ends[0][channel] = near;
    }
    memset(block.lines[0].indices, 1, sizeof block.lines[0].indices);
    block.lines[1].ends[0][BRUME_BC7_ALPHA] = rgba[BRUME_BC7_ALPHA];
    return block;
}

void brume_bc7_encode(const uint8_t rgba[64], uint8_t bytes[16]) {
    if (memcmp(rgba, rgba + 4, 60) == 0) {
        brume_bc7_pack(encode_one_color(rgba), bytes);
        return;
    }
    source_block source;
    load_block(rgba, &source);
    choice best = {.error = FLT_MAX};
    try_layout(&source, (brume_bc7_layout){.mode = 6}, &best);
    try_splitting_texels(&source, &best);
    try_splitting_channels(&source, &best);
    brume_bc7_pack(best.block, bytes);
}
