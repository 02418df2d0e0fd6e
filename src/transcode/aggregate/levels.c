#include "transcode/aggregate/levels.h"

#include "transcode/aggregate/encode.h"
#include "transcode/aggregate/glow.h"
#include "transcode/aggregate/measure.h"
#include "transcode/aggregate/simplify/simplify.h"
#include "transcode/aggregate/solid.h"

enum {
    FEWEST_TRIANGLES = 8, /* no level aims lower */
    MOST_ERROR_SAMPLES = 2400,
    FEWEST_ERROR_SAMPLES = 16,
    FACE_TESTS_PER_LEVEL = 1 << 21, /* where faces overlap, this bounds the samples */
    /* A level is drawn where its error is about a pixel, so its error tells how large the group
     * then is. These are the diagonals, in pixels, under which the looks suffice. */
    SMALL_TEXTURES_PIXELS = 256,
    SOLID_PIXELS = 64
};

typedef struct level_builder {
    const brume_levels_desc *desc;
    brume_levels *levels;
    brume_simplifier *simplifier;
    brume_tracer *source;
    brume_surface_samples source_samples;
} level_builder;

static brume_level last_row(const brume_levels *levels) {
    const uint32_t count = levels->table.level_count;
    return count ? levels->table.levels[count - 1] : (brume_level){.triangle_count = UINT32_MAX};
}

/* A level that is empty once encoded, or no lighter than the last, is left out. */
static bool add_level(brume_levels *levels, const brume_surface *surface, brume_level row,
                      brume_error *error) {
    brume_writer mesh = {0};
    const bool succeeded = brume_encode_level(surface, &row, &mesh, error);
    if (succeeded && row.triangle_count > 0 &&
        row.triangle_count < last_row(levels).triangle_count) {
        levels->meshes[levels->table.level_count] = mesh;
        levels->table.levels[levels->table.level_count++] = row;
    } else {
        free(mesh.items);
    }
    return succeeded;
}

static brume_look choose_look(const level_builder *builder, float error) {
    const brume_surface *source = builder->desc->source;
    const double diagonal = brume_surface_diagonal(source) * source->space.unit;
    if (builder->desc->triangle_count || diagonal > error * SMALL_TEXTURES_PIXELS)
        return BRUME_LOOK_FULL;
    return diagonal > error * SOLID_PIXELS ? BRUME_LOOK_SMALL_TEXTURES : BRUME_LOOK_SOLID;
}

static bool add_simplified_level(level_builder *builder, uint32_t target, brume_error *error) {
    brume_simplifier_reduce(builder->simplifier, target);
    brume_surface level = brume_simplifier_extract(builder->simplifier);
    brume_tracer *tracer = brume_tracer_create(builder->desc->device, &level);
    const brume_deviation deviation =
        brume_measure_deviation(builder->source, builder->source_samples, tracer);
    const float most =
        fmaxf(deviation.most, brume_measure_lost_glow(builder->desc->source, &level));
    const brume_level finer = last_row(builder->levels);
    brume_level row = {
        .moves_borders = brume_simplifier_has_moved_borders(builder->simplifier),
        .error = fmaxf(finer.error, (float)(most * level.space.unit)),
        .mean_error = fmaxf(finer.mean_error, (float)(deviation.mean * level.space.unit)),
    };
    row.look = choose_look(builder, row.error);
    if (row.look == BRUME_LOOK_SOLID)
        brume_paint_solid(&level, tracer, builder->source, deviation.most);
    brume_tracer_destroy(tracer);
    const bool succeeded = add_level(builder->levels, &level, row, error);
    brume_surface_free(&level);
    return succeeded;
}

static bool add_halved_levels(level_builder *builder, brume_error *error) {
    const uint32_t face_count = builder->desc->source->faces.count;
    _Static_assert(BRUME_GROUP_MAX_TRIANGLES >> BRUME_AGGREGATE_MAX_LEVELS < FEWEST_TRIANGLES,
                   "halving the largest group must not take too many levels");
    for (uint32_t target = face_count / 2; target >= FEWEST_TRIANGLES; target /= 2) {
        brume_log_progress(builder->desc->log, "simplifying", 1 - (float)target / face_count);
        if (!add_simplified_level(builder, target, error))
            return false;
    }
    return true;
}

static uint32_t count_error_samples(const brume_surface *source) {
    const uint32_t count = FACE_TESTS_PER_LEVEL / (brume_surface_estimate_overlap(source) + 1);
    return BRUME_MAX(BRUME_MIN(count, MOST_ERROR_SAMPLES), FEWEST_ERROR_SAMPLES);
}

static bool add_simplified_levels(const brume_levels_desc *desc, brume_levels *levels,
                                  brume_error *error) {
    level_builder builder = {
        .desc = desc,
        .levels = levels,
        .simplifier = brume_simplifier_create(desc->source),
        .source = brume_tracer_create(desc->device, desc->source),
        .source_samples =
            brume_surface_take_samples(desc->source, count_error_samples(desc->source)),
    };
    const bool succeeded = desc->triangle_count
                               ? add_simplified_level(&builder, desc->triangle_count, error)
                               : add_halved_levels(&builder, error);
    free(builder.source_samples.items);
    brume_tracer_destroy(builder.source);
    brume_simplifier_destroy(builder.simplifier);
    return succeeded;
}

bool brume_levels_build(const brume_levels_desc *desc, brume_levels *levels, brume_error *error) {
    const bool is_source_too_heavy =
        desc->triangle_count && desc->triangle_count < desc->source->faces.count;
    if (!is_source_too_heavy && !add_level(levels, desc->source, (brume_level){0}, error))
        return false;
    if ((is_source_too_heavy || !desc->triangle_count) &&
        !add_simplified_levels(desc, levels, error))
        return false;
    return levels->table.level_count > 0 ||
           brume_fail(error, BRUME_ERROR_LIMIT,
                      "the group is too small for floats at its distance from its origin");
}

void brume_levels_free(brume_levels *levels) {
    for (uint32_t level = 0; level < levels->table.level_count; level++)
        free(levels->meshes[level].items);
}
