#include "format/texture_filter.h"

#include "base/jobs.h"
#include "format/float4.h"

#include <math.h>

enum {
    STRIP_ROWS = 32,
    /* Five steps to the darkest sRGB code. */
    LINEAR_STEPS = 16383
};

/* Keeps a colour where there is no coverage at all. */
static const float least_weight = 1.0f / 4096;

/* How the texels along one side of the result draw on those of the source. */
typedef struct axis {
    int from, to;
    int tap_count;
    int *first_taps; /* for each texel of the result; both ends of a run lie inside the source */
    float *weights;  /* tap_count for each */
} axis;

typedef struct resize_job {
    const brume_texture_source *source;
    axis across, down;
    float to_linear[256];
    uint8_t from_linear[LINEAR_STEPS + 1];
    uint8_t *rgba;
} resize_job;

static double catmull_rom(double x) {
    x = fabs(x);
    if (x < 1)
        return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

static int clamp_index(int index, int count) {
    return BRUME_MIN(BRUME_MAX(index, 0), count - 1);
}

static axis make_axis(int from, int to) {
    const double ratio = (double)from / to;
    const double stretch = fmax(ratio, 1);
    const int reach = from == to ? 1 : (int)ceil(4 * stretch);
    axis side = {.from = from, .to = to, .tap_count = BRUME_MIN(reach, from)};
    side.first_taps = brume_allocate(to, sizeof *side.first_taps);
    side.weights = brume_allocate((size_t)to * side.tap_count, sizeof *side.weights);
    for (int index = 0; index < to; index++) {
        const double centre = (index + 0.5) * ratio - 0.5;
        const int start = (int)ceil(centre - reach / 2.0);
        const int first = clamp_index(start, from - side.tap_count + 1);
        double total = 0;
        for (int tap = start; tap < start + reach; tap++)
            total += catmull_rom((tap - centre) / stretch);
        for (int tap = start; tap < start + reach; tap++)
            side.weights[index * side.tap_count + clamp_index(tap, from) - first] +=
                (float)(catmull_rom((tap - centre) / stretch) / total);
        side.first_taps[index] = first;
    }
    return side;
}

/* A row or a column of texels, of which those from `first` on are present. */
typedef struct line {
    const brume_float4 *texels;
    int first, stride;
} line;

static inline brume_float4 texel_at(line input, int index) {
    return input.texels[(ptrdiff_t)(index - input.first) * input.stride];
}

/* Halving by Catmull-Rom is the mean of each pair, plus this exchange across each border between
 * pairs. Cutting the exchange short where it would leave the range from 0 to 1, as flux-corrected
 * transport does (Boris and Book, 1973), keeps the filter's sharpness, while clipping the result
 * would add light around every bright dot. Nothing crosses the texture's edge, so it may wrap. */
static inline brume_float4 flow_back_across(line input, int border, int count) {
    if (border == 0 || border == count)
        return brume_float4_all(0);
    const brume_float4 before[2] = {texel_at(input, border - 1), texel_at(input, border - 2)};
    const brume_float4 after[2] = {texel_at(input, border), texel_at(input, border + 1)};
    const brume_float4 widest = texel_at(input, BRUME_MIN(border + 2, count - 1)) -
                                texel_at(input, BRUME_MAX(border - 3, 0));
    const brume_float4 flow =
        (26 * (after[0] - before[0]) - 9 * (after[1] - before[1]) - 3 * widest) / 256;
    const brume_float4 means[2] = {(before[0] + before[1]) / 2, (after[0] + after[1]) / 2};
    const brume_int4 is_backwards = flow > 0;
    const brume_float4 giver = brume_float4_select(is_backwards, means[1], means[0]);
    const brume_float4 taker = brume_float4_select(is_backwards, means[0], means[1]);
    /* A pair has two borders. One share for all channels keeps weighted colours true. */
    const brume_float4 room = brume_float4_min(giver, 1 - taker) / 2 + 1e-6f;
    const brume_float4 shares = room / (brume_float4_max(flow, -flow) + 1e-9f);
    return flow * brume_float4_least(brume_float4_limit(shares, 1));
}

/* Gives `count` texels of the result from `start` on, as far apart as those of the input. */
static void filter_line(const axis *side, line input, int start, int count, brume_float4 *output) {
    if (side->from == 2 * side->to) {
        brume_float4 outflow = flow_back_across(input, 2 * start, side->from);
        for (int index = start; index < start + count; index++, output += input.stride) {
            const brume_float4 inflow = flow_back_across(input, 2 * index + 2, side->from);
            *output = (texel_at(input, 2 * index) + texel_at(input, 2 * index + 1)) / 2 +
                      (inflow - outflow);
            outflow = inflow;
        }
        return;
    }
    for (int index = start; index < start + count; index++, output += input.stride) {
        const float *weights = &side->weights[index * side->tap_count];
        brume_float4 sum = {0};
        for (int tap = 0; tap < side->tap_count; tap++)
            sum += weights[tap] * texel_at(input, side->first_taps[index] + tap);
        *output = sum;
    }
}

static void load_row(const resize_job *job, int y, brume_float4 *row) {
    const uint8_t *rgba = &job->source->rgba[(size_t)y * job->source->width * 4];
    for (uint32_t x = 0; x < job->source->width; x++, rgba += 4) {
        row[x] = (brume_float4){job->to_linear[rgba[0]], job->to_linear[rgba[1]],
                                job->to_linear[rgba[2]], 1};
        const float alpha = rgba[3] * (1.0f / 255);
        if (job->source->alpha_is_coverage)
            row[x] *= least_weight + (1 - least_weight) * alpha;
        else
            row[x][3] = alpha;
    }
}

/* A map with no third channel has z below the surface; x and y then stand as they are. */
static brume_float4 unit_normal(brume_float4 texel) {
    brume_float4 normal = (2 * texel - 1) * (brume_float4){1, 1, 1, 0};
    if (normal[2] < 1.0f / 128)
        normal[2] = sqrtf(BRUME_MAX(1 - normal[0] * normal[0] - normal[1] * normal[1], 0));
    return normal * (0.5f / sqrtf(brume_float4_sum(normal * normal))) + 0.5f;
}

static void store_texel(const resize_job *job, brume_float4 texel, uint8_t rgba[4]) {
    float alpha = texel[3];
    if (job->source->alpha_is_coverage) {
        texel /= BRUME_MAX(alpha, least_weight / 2);
        alpha = (alpha - least_weight) / (1 - least_weight);
    }
    if (job->source->kind == BRUME_TEXTURE_NORMAL)
        texel = unit_normal(texel);
    texel[3] = alpha;
    texel = brume_float4_limit(texel, 1);
    const brume_int4 steps =
        __builtin_convertvector(texel * (float)LINEAR_STEPS + 0.5f, brume_int4);
    const brume_int4 bytes = __builtin_convertvector(texel * 255 + 0.5f, brume_int4);
    for (int channel = 0; channel < 4; channel++)
        rgba[channel] = channel < 3 && job->source->kind == BRUME_TEXTURE_COLOR
                            ? job->from_linear[steps[channel]]
                            : bytes[channel];
}

static void resize_strip(void *user, size_t strip) {
    const resize_job *job = user;
    const int width = job->across.to;
    const int top = (int)strip * STRIP_ROWS;
    const int rows = BRUME_MIN(STRIP_ROWS, job->down.to - top);
    const int first = job->down.first_taps[top];
    const int source_rows = job->down.first_taps[top + rows - 1] + job->down.tap_count - first;
    /* Rows a power of two apart would all compete for the same cache sets. */
    const int pitch = width + 4;
    brume_float4 *loaded = brume_reallocate(
        NULL, job->across.from + (size_t)(source_rows + rows) * pitch, sizeof *loaded);
    brume_float4 *narrowed = loaded + job->across.from;
    brume_float4 *result = narrowed + (size_t)source_rows * pitch;
    for (int y = 0; y < source_rows; y++) {
        load_row(job, first + y, loaded);
        filter_line(&job->across, (line){loaded, 0, 1}, 0, width, &narrowed[y * pitch]);
    }
    for (int x = 0; x < width; x++)
        filter_line(&job->down, (line){&narrowed[x], first, pitch}, top, rows, &result[x]);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < width; x++)
            store_texel(job, result[y * pitch + x],
                        &job->rgba[((size_t)(top + y) * width + x) * 4]);
    free(loaded);
}

static double srgb_to_linear(double code) {
    const double value = code / 255;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static void fill_transfer_tables(resize_job *job) {
    const bool is_srgb = job->source->kind == BRUME_TEXTURE_COLOR;
    int step = 0;
    for (int code = 0; code < 256; code++) {
        job->to_linear[code] = (float)(is_srgb ? srgb_to_linear(code) : code / 255.0);
        const double last_step = fmin(srgb_to_linear(code + 0.5), 1) * LINEAR_STEPS;
        while (step <= last_step)
            job->from_linear[step++] = code;
    }
}

uint8_t *brume_texture_resize(const brume_texture_source *source, uint32_t width, uint32_t height) {
    resize_job job = {.source = source,
                      .across = make_axis(source->width, width),
                      .down = make_axis(source->height, height),
                      .rgba = brume_allocate((size_t)width * height, 4)};
    fill_transfer_tables(&job);
    brume_parallel_for(brume_divide_up(height, STRIP_ROWS), resize_strip, &job);
    free(job.across.first_taps);
    free(job.across.weights);
    free(job.down.first_taps);
    free(job.down.weights);
    return job.rgba;
}
