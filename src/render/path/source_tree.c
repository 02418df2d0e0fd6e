#include "render/path/source_tree.h"

brume_source_node brume_source_bounds(brume_vec3 low, brume_vec3 high, float power, float range_m) {
    return (brume_source_node){glms_vec3_center(low, high), power,
                               glms_vec3_scale(glms_vec3_sub(high, low), 0.5F), range_m};
}

static brume_source_node bound_run(const brume_source *sources, uint32_t count) {
    brume_vec3 low = glms_vec3_broadcast(FLT_MAX), high = glms_vec3_broadcast(-FLT_MAX);
    float power = 0, range_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        const brume_source_node *own = &sources[i].bounds;
        low = glms_vec3_minv(low, glms_vec3_sub(own->center, own->half_size));
        high = glms_vec3_maxv(high, glms_vec3_add(own->center, own->half_size));
        power += own->power;
        range_m = BRUME_MAX(range_m, own->range_m);
    }
    return brume_source_bounds(low, high, power, range_m);
}

/* Hoare's selection: afterwards, no source before `middle` lies past one after it. */
static void split_at(brume_source *sources, ptrdiff_t count, ptrdiff_t middle, int axis) {
    for (ptrdiff_t first = 0, last = count - 1; first < last;) {
        const float pivot = sources[middle].bounds.center.raw[axis];
        ptrdiff_t left = first, right = last;
        while (left <= right) {
            while (sources[left].bounds.center.raw[axis] < pivot)
                left++;
            while (sources[right].bounds.center.raw[axis] > pivot)
                right--;
            if (left > right)
                break;
            const brume_source moved = sources[left];
            sources[left++] = sources[right];
            sources[right--] = moved;
        }
        first = right < middle ? left : first;
        last = left > middle ? right : last;
    }
}

static void sort_run(brume_source *run, uint32_t first, uint32_t end, uint32_t leaf_size) {
    if (end - first <= leaf_size)
        return;
    const brume_vec3 size = bound_run(run + first, end - first).half_size;
    const uint32_t middle = (first + end) / 2;
    split_at(run + first, end - first, middle - first,
             size.x >= fmaxf(size.y, size.z) ? 0 : 1 + (size.z > size.y));
    sort_run(run, first, middle, leaf_size);
    sort_run(run, middle, end, leaf_size);
}

static brume_source_node fit_node(brume_source_hierarchy *hierarchy, size_t node, uint32_t first,
                                  uint32_t end) {
    if (end - first <= hierarchy->tree.leaf_size)
        return hierarchy->nodes.items[node] =
                   bound_run(hierarchy->sources.items + first, end - first);
    const uint32_t middle = (first + end) / 2;
    const brume_source halves[2] = {{.bounds = fit_node(hierarchy, 2 * node + 1, first, middle)},
                                    {.bounds = fit_node(hierarchy, 2 * node + 2, middle, end)}};
    return hierarchy->nodes.items[node] = bound_run(halves, 2);
}

void brume_source_hierarchy_build(brume_source_hierarchy *hierarchy, uint32_t leaf_size,
                                  bool sorts) {
    const uint32_t count = (uint32_t)hierarchy->sources.count;
    hierarchy->tree = (brume_source_tree){.count = count, .leaf_size = leaf_size};
    size_t leaf_count = 1;
    while (leaf_count * leaf_size < count)
        leaf_count *= 2;
    hierarchy->nodes.count = hierarchy->order.count = 0;
    while (hierarchy->nodes.count < 2 * leaf_count - 1)
        brume_array_push(&hierarchy->nodes, (brume_source_node){0});
    if (sorts)
        sort_run(hierarchy->sources.items, 0, count, leaf_size);
    if (count > 0)
        fit_node(hierarchy, 0, 0, count);
    for (uint32_t i = 0; i < count; i++)
        brume_array_push(&hierarchy->order, hierarchy->sources.items[i].index);
}

void brume_source_hierarchy_free(brume_source_hierarchy *hierarchy) {
    free(hierarchy->sources.items);
    free(hierarchy->nodes.items);
    free(hierarchy->order.items);
}
