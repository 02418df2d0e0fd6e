#include "render/volume/unpack.h"

BRUME_SHADER(volume_unpack);
BRUME_SHADER(volume_clearance);

enum {
    CELL_SIDE = 4,
    BLOCK_SIDE = 4, /* in cells */
    CELL_TEXELS = CELL_SIDE * CELL_SIDE * CELL_SIDE,
    /* The image grows in such steps, so that a sequence whose bounds change can keep it. */
    SIZE_STEP = 32,
    MOST_TEXELS = 1 << 27
};

/* The boxes are stacked along z. */
typedef struct unpacking_plan {
    BRUME_ARRAY(brume_unpacking) jobs;
    brume_media media;
    brume_dvec3 size;
    double cell_count, block_count;
} unpacking_plan;

/* Fire is not linear in its values, and each frame has colours of its own. */
static bool is_plain(const brume_gpu_volume *volume) {
    return volume->first_glow == BRUME_NONE && !volume->color.bits;
}

static bool can_merge(const brume_medium *first, const brume_medium *second) {
    return first->owner == second->owner && is_plain(&first->volume) && is_plain(&second->volume) &&
           fabsf(first->volume.voxel_m - second->volume.voxel_m) < 0.01F * first->volume.voxel_m;
}

/* Its volume's other frame, or itself. That volume's fire may lie between them. */
static size_t find_partner(const brume_media *media, size_t index) {
    for (size_t other = index > 2 ? index - 2 : 0; other < BRUME_MIN(index + 3, media->count);
         other++)
        if (other != index && can_merge(&media->items[BRUME_MIN(index, other)],
                                        &media->items[BRUME_MAX(index, other)]))
            return other;
    return index;
}

/* Whole voxels of the first, so that what is not advected keeps its values exactly. */
static brume_box reach_of_both(const brume_medium *first, const brume_medium *second) {
    brume_box box = brume_medium_reach(first);
    brume_affine voxel_from_relative;
    if (first != second && brume_affine_invert(&first->relative_from_voxel, &voxel_from_relative)) {
        const brume_affine first_from_second =
            brume_affine_multiply(&voxel_from_relative, &second->relative_from_voxel);
        box =
            brume_box_union(box, brume_affine_box(&first_from_second, brume_medium_reach(second)));
    }
    for (int axis = 0; axis < 3; axis++)
        box.min.raw[axis] = floor(box.min.raw[axis] + 1e-3);
    return box;
}

static brume_medium refit(brume_medium medium, brume_box box) {
    const brume_affine shift = brume_affine_translation(box.min);
    brume_gpu_grid *grid = &medium.volume.grid;
    medium.relative_from_voxel = brume_affine_multiply(&medium.relative_from_voxel, &shift);
    grid->margin_voxels = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double cells = ceil((brume_box_size(box).raw[axis] - 1e-3) / CELL_SIDE);
        grid->cell_counts.raw[axis] = (uint32_t)fmin(cells, UINT16_MAX);
        grid->voxel_from_relative.rows[axis].w -= (float)box.min.raw[axis];
    }
    return medium;
}

/* Returns the weights of the two. */
static brume_vec2 merge(brume_gpu_volume *first, const brume_gpu_volume *second) {
    const brume_vec2 extinctions = {{first->extinction_per_m, second->extinction_per_m}};
    first->extinction_per_m += second->extinction_per_m;
    first->surroundings[1] = second->surroundings[0];
    return glms_vec2_divs(extinctions, fmaxf(first->extinction_per_m, FLT_MIN));
}

static void add_job(unpacking_plan *plan, const brume_media *media, size_t first, size_t second) {
    const brume_medium *sources[2] = {&media->items[first], &media->items[second]};
    brume_medium medium = refit(*sources[0], reach_of_both(sources[0], sources[1]));
    const brume_uvec3 cells = medium.volume.grid.cell_counts;
    const brume_unpacking job = {
        .relative_from_voxel = brume_matrix_from(&medium.relative_from_voxel),
        .cell_counts = {{cells.x + 1, cells.y + 1, cells.z + 1}},
        .first_block = (uint32_t)fmin(plan->block_count, UINT32_MAX),
        .sources = {{(uint32_t)first, (uint32_t)second}},
        .weights =
            first == second ? (brume_vec2){{1, 0}} : merge(&medium.volume, &sources[1]->volume),
        .first_layer = (uint32_t)plan->size.z,
    };
    medium.volume.first_layer = (float)job.first_layer;
    plan->cell_count += (double)job.cell_counts.x * job.cell_counts.y * job.cell_counts.z;
    plan->block_count += (double)brume_divide_up(job.cell_counts.x, BLOCK_SIDE) *
                         (double)(brume_divide_up(job.cell_counts.y, BLOCK_SIDE) *
                                  brume_divide_up(job.cell_counts.z, BLOCK_SIDE));
    plan->size.x = fmax(plan->size.x, CELL_SIDE * job.cell_counts.x);
    plan->size.y = fmax(plan->size.y, CELL_SIDE * job.cell_counts.y);
    plan->size.z += CELL_SIDE * job.cell_counts.z;
    brume_array_push(&plan->jobs, job);
    brume_array_push(&plan->media, medium);
}

static unpacking_plan make_plan(const brume_media *media) {
    unpacking_plan plan = {0};
    for (size_t index = 0; index < media->count; index++) {
        const size_t partner = find_partner(media, index);
        if (partner >= index)
            add_job(&plan, media, index, partner);
    }
    for (int axis = 0; axis < 3; axis++)
        plan.size.raw[axis] = SIZE_STEP * ceil(plan.size.raw[axis] / SIZE_STEP);
    return plan;
}

static bool pays(const unpacking_plan *plan, const brume_frame *frame) {
    const brume_frame_settings *settings = frame->settings;
    const brume_dvec3 size = plan->size;
    return plan->cell_count * CELL_TEXELS <=
               (double)settings->volume_unpacking * settings->width * settings->height &&
           size.x * size.y * size.z <= MOST_TEXELS &&
           fmax(fmax(size.x, size.y), size.z) <= brume_gpu_max_3d_image_size(frame->gpu);
}

/* Each ray sees blurred smoke at a moment of its own. */
static bool is_any_blurred(const brume_media *media) {
    for (size_t index = 0; index < media->count; index++)
        if (media->items[index].volume.blur_seconds != 0)
            return true;
    return false;
}

static brume_unpacked run(const unpacking_plan *plan, brume_graph *graph, brume_resource packed,
                          uint32_t variant) {
    const uint32_t job_count = (uint32_t)plan->jobs.count;
    const uint64_t block_count = (uint64_t)plan->block_count;
    const brume_resource image =
        brume_graph_transient(graph, &(brume_storage_desc){.format = BRUME_FORMAT_R16_FLOAT,
                                                           .width = (uint32_t)plan->size.x,
                                                           .height = (uint32_t)plan->size.y,
                                                           .depth = (uint32_t)plan->size.z});
    brume_pass_desc pass = {
        .name = "volume.unpack",
        .shader = &brume_shader_volume_unpack,
        .variant = variant & BRUME_WITH_ADVECTION,
        .reads = {{"volumes", packed},
                  {"jobs", brume_graph_data(graph, BRUME_ARRAY_BYTES(plan->jobs))}},
        .writes = {{"new_values", image},
                   {"filled_cells",
                    brume_graph_buffer(graph, sizeof(uint32_t) * BLOCK_SIDE * block_count)}},
        .constants = {{"job_count", BRUME_BYTES(job_count)}},
        .threads = block_count * BLOCK_SIDE * CELL_TEXELS,
    };
    brume_graph_compute(graph, &pass);
    pass.shader = &brume_shader_volume_clearance;
    pass.variant = 0;
    pass.threads /= BLOCK_SIDE;
    brume_graph_compute(graph, &pass);
    return (brume_unpacked){BRUME_WITH_UNPACKED, image,
                            glms_vec3_div(glms_vec3_one(), brume_vec3_from(plan->size))};
}

brume_unpacked brume_unpack_media(const brume_frame *frame, brume_resource packed, uint32_t variant,
                                  brume_media *media) {
    const bool may_unpack = media->count > 0 && !frame->settings->reference &&
                            !frame->settings->nanovdb && !is_any_blurred(media);
    const unpacking_plan plan = may_unpack ? make_plan(media) : (unpacking_plan){0};
    brume_unpacked unpacked = {0};
    if (may_unpack && pays(&plan, frame)) {
        unpacked = run(&plan, frame->graph, packed, variant);
        free(media->items);
        *media = plan.media;
    } else {
        const brume_storage_desc unread = {
            .format = BRUME_FORMAT_R16_FLOAT, .width = 1, .height = 1, .depth = 1};
        unpacked.image = brume_graph_transient(frame->graph, &unread);
        free(plan.media.items);
    }
    free(plan.jobs.items);
    return unpacked;
}
