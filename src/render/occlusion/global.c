#include "render/occlusion/global.h"

BRUME_SHADER(global_gather);
BRUME_SHADER(global_compose);

typedef BRUME_ARRAY(brume_page) page_list;

/* Which pages of one clipmap are stale, from its first, with x running fastest. */
typedef struct stale_pages {
    uint32_t clipmap, side;
    double page_m;
    brume_dvec3 first;
    bool *flags;
} stale_pages;

brume_region brume_region_from(const brume_frame *frame, brume_box box) {
    return (brume_region){brume_frame_relative(frame, brume_box_center(box)),
                          brume_vec3_from(brume_dvec3_scale(brume_box_size(box), 0.5))};
}

static double wrap(double number, double period) {
    return number - period * floor(number / period);
}

static brume_clipmaps describe(const brume_frame *frame) {
    /* The first is then as wide as the cones of a point in its middle, and a little more. */
    const double width_per_distance = 2.56;
    const uint32_t side = frame->settings->dfao_clipmap_size / BRUME_PAGE_SIDE * BRUME_PAGE_SIDE;
    brume_clipmaps clipmaps = {
        .side = side,
        .voxel_m = (float)(width_per_distance * frame->settings->dfao_distance_m / side),
        .max_distance_m = frame->settings->dfao_distance_m};
    /* The eye is up to half a page off the middle, and filtering reads a voxel further. */
    clipmaps.radius_m = ((float)(side - BRUME_PAGE_SIDE) / 2 - 1) * clipmaps.voxel_m;
    for (int axis = 0; axis < 3; axis++)
        clipmaps.eye_voxels.raw[axis] =
            (float)wrap(frame->eye.raw[axis] / clipmaps.voxel_m, side << (BRUME_CLIPMAPS - 1));
    return clipmaps;
}

/* Both corners count from the world's origin, in pages, and are included. */
static void mark_pages(const stale_pages *stale, brume_dvec3 low, brume_dvec3 high) {
    size_t begins[3], ends[3];
    for (int axis = 0; axis < 3; axis++) {
        begins[axis] =
            (size_t)fmin(fmax(floor(low.raw[axis]) - stale->first.raw[axis], 0), stale->side);
        ends[axis] =
            (size_t)fmin(fmax(floor(high.raw[axis]) + 1 - stale->first.raw[axis], 0), stale->side);
    }
    for (size_t z = begins[2]; z < ends[2] && begins[0] < ends[0]; z++)
        for (size_t y = begins[1]; y < ends[1]; y++)
            for (size_t x = begins[0]; x < ends[0]; x++)
                stale->flags[(z * stale->side + y) * stale->side + x] = true;
}

static const brume_box everywhere = {{{-INFINITY, -INFINITY, -INFINITY}},
                                     {{INFINITY, INFINITY, INFINITY}}};

static void mark_exposed_slabs(const stale_pages *stale, brume_dvec3 first_before) {
    for (int axis = 0; axis < 3; axis++) {
        brume_box below = everywhere, above = everywhere;
        below.max.raw[axis] = first_before.raw[axis] - 1;
        above.min.raw[axis] = first_before.raw[axis] + stale->side;
        mark_pages(stale, below.min, below.max);
        mark_pages(stale, above.min, above.max);
    }
}

static void mark_changes(const stale_pages *stale, const brume_recent_movements *changes) {
    const double band = BRUME_BAND_VOXELS / BRUME_PAGE_SIDE;
    const brume_dvec3 margin = {{band, band, band}};
    if (changes->everything)
        mark_pages(stale, everywhere.min, everywhere.max);
    for (size_t i = 0; i < changes->count && !changes->everything; i++) {
        const brume_box *box = &changes->items[i].bounds;
        mark_pages(stale,
                   brume_dvec3_subtract(brume_dvec3_scale(box->min, 1 / stale->page_m), margin),
                   brume_dvec3_add(brume_dvec3_scale(box->max, 1 / stale->page_m), margin));
    }
}

/* Returns their bounds. */
static brume_box list_pages(const stale_pages *stale, page_list *pages) {
    const uint32_t side = stale->side;
    brume_box bounds = brume_box_empty();
    for (uint32_t index = 0; index < side * side * side; index++) {
        if (!stale->flags[index])
            continue;
        brume_dvec3 center;
        uint32_t place = stale->clipmap << 24;
        for (uint32_t axis = 0, rest = index; axis < 3; axis++, rest /= side) {
            const double number = stale->first.raw[axis] + rest % side;
            center.raw[axis] = (number + 0.5) * stale->page_m;
            place |= (uint32_t)wrap(number, side) << 8 * axis;
            bounds.min.raw[axis] = fmin(bounds.min.raw[axis], number * stale->page_m);
            bounds.max.raw[axis] = fmax(bounds.max.raw[axis], (number + 1) * stale->page_m);
        }
        brume_array_push(pages, (brume_page){brume_position_from(center), place});
    }
    return bounds;
}

static brume_region follow_clipmap(brume_global_field *field, const brume_frame *frame,
                                   uint32_t clipmap, const brume_recent_movements *changes,
                                   page_list *pages) {
    stale_pages stale = {.clipmap = clipmap,
                         .side = field->constants.side / BRUME_PAGE_SIDE,
                         .page_m = (double)field->constants.voxel_m * (BRUME_PAGE_SIDE << clipmap)};
    stale.flags = brume_allocate((size_t)stale.side * stale.side * stale.side, sizeof(bool));
    for (int axis = 0; axis < 3; axis++)
        stale.first.raw[axis] = round(frame->eye.raw[axis] / stale.page_m - stale.side / 2.0);
    mark_exposed_slabs(&stale, field->first_pages[clipmap]);
    mark_changes(&stale, changes);
    field->first_pages[clipmap] = stale.first;
    const brume_box bounds = list_pages(&stale, pages);
    free(stale.flags);
    return brume_box_is_empty(bounds) ? (brume_region){.center = {{1e15F, 0, 0}}}
                                      : brume_region_from(frame, bounds);
}

static void compose(const brume_global_field *field, const brume_gpu_occluders *occluders,
                    const brume_frame *frame, const brume_region *regions, page_list pages) {
    const brume_resource lists = brume_graph_buffer(
        frame->graph, sizeof(uint32_t) * BRUME_CLIPMAPS * (occluders->count + 1));
    brume_graph_fill(frame->graph, "dfao.global", lists, 0);
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "dfao.global",
            .shader = &brume_shader_global_gather,
            .shared = {&frame->common, &occluders->inputs},
            .writes = {{"lists", lists}},
            .constants = {{"clipmaps", BRUME_BYTES(field->constants)},
                          {"stale_regions", {regions, BRUME_CLIPMAPS * sizeof *regions}}},
            .threads = occluders->count + 1,
        });
    const brume_bytes bytes = {pages.items, pages.count * sizeof *pages.items};
    brume_graph_compute(
        frame->graph,
        &(brume_pass_desc){
            .name = "dfao.global",
            .shader = &brume_shader_global_compose,
            .shared = {&occluders->inputs},
            .reads = {{"pages", brume_graph_data(frame->graph, bytes)}, {"lists", lists}},
            .writes = {{"new_field", brume_graph_import(frame->graph, field->image)}},
            .constants = {{"clipmaps", BRUME_BYTES(field->constants)},
                          {"page_count", BRUME_BYTES(field->composed_pages)}},
            .threads = pages.count * BRUME_PAGE_SIDE * BRUME_PAGE_SIDE * BRUME_PAGE_SIDE,
        });
}

/* Returns whether what it held is of any use. */
static bool reshape(brume_global_field *field, const brume_frame *frame) {
    const brume_clipmaps before = field->constants;
    field->constants = describe(frame);
    const uint32_t side = field->constants.side;
    if (field->image && before.side == side)
        return before.voxel_m == field->constants.voxel_m;
    brume_storage_destroy(field->image);
    field->image =
        brume_storage_create(frame->gpu, &(brume_storage_desc){.format = BRUME_FORMAT_RG16_FLOAT,
                                                               .width = side,
                                                               .height = side,
                                                               .depth = BRUME_CLIPMAPS * (side + 1),
                                                               .wrapping = BRUME_WRAPS_BOTH_WAYS});
    return false;
}

static void follow(brume_global_field *field, const brume_gpu_occluders *occluders,
                   const brume_frame *frame) {
    brume_recent_movements changes = brume_movements_since(&occluders->movements, field->revision);
    changes.everything |= !reshape(field, frame);
    field->revision = frame->snapshot->revision;
    page_list pages = {0};
    brume_region regions[BRUME_CLIPMAPS];
    for (uint32_t clipmap = 0; clipmap < BRUME_CLIPMAPS; clipmap++)
        regions[clipmap] = follow_clipmap(field, frame, clipmap, &changes, &pages);
    field->composed_pages = (uint32_t)pages.count;
    if (pages.count)
        compose(field, occluders, frame, regions, pages);
    free(pages.items);
    free(changes.run_bounds);
}

void brume_global_field_update(brume_global_field *field, const brume_gpu_occluders *occluders,
                               brume_frame *frame) {
    if (occluders) {
        follow(field, occluders, frame);
    } else {
        brume_global_field_free(field);
        field->constants.max_distance_m = frame->settings->dfao_distance_m;
    }
    const brume_storage_desc unread = {
        .format = BRUME_FORMAT_R16_FLOAT, .width = 1, .height = 1, .depth = 1};
    frame->global_field = (brume_inputs){
        .reads = {{"global_field", field->image ? brume_graph_import(frame->graph, field->image)
                                                : brume_graph_transient(frame->graph, &unread)}},
        .constants = {{"clipmaps", BRUME_BYTES(field->constants)}},
        .variant = field->image && frame->settings->gi == BRUME_GI_DFAO ? BRUME_WITH_OCCLUSION : 0,
    };
}

void brume_global_field_free(brume_global_field *field) {
    brume_storage_destroy(field->image);
    *field = (brume_global_field){0};
}
