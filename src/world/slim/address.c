#include "world/slim/address.h"

#include "world/resource.h"
#include "world/serials.h"
#include "world/slim/partition.h"

/* A group takes part in a descriptor as a mesh would, by its hash and its bounds. */
static brume_mesh_data stand_in_for(const brume_layout *layout, const brume_draw_set *set) {
    brume_description description = brume_describe_set(layout, set);
    brume_mesh_data mesh = {.hash = description.descriptor.address, .bounds = brume_box_empty()};
    for (uint32_t part = 0; part < description.descriptor.part_count; part++) {
        const brume_affine rest = brume_rest_pose_matrix(&description.descriptor.parts[part].rest);
        const brume_box source = brume_mesh_source_bounds(description.assets.meshes[part]);
        mesh.bounds = brume_box_union(mesh.bounds, brume_affine_box(&rest, source));
    }
    brume_description_free(&description);
    return mesh;
}

static brume_indices list_unmarked(const brume_layout *layout, const brume_partition *partition) {
    bool *is_marked = brume_allocate(layout->draws.count, sizeof *is_marked);
    for (size_t set = 0; set < partition->sets.count; set++)
        for (uint32_t index = 0; index < partition->sets.items[set].draw_count; index++)
            is_marked[partition->sets.items[set].draws[index]] = true;
    brume_indices draws = {0};
    for (uint32_t draw = 0; draw < layout->draws.count; draw++)
        if (!is_marked[draw])
            brume_array_push(&draws, draw);
    free(is_marked);
    return draws;
}

static brume_hash join_addresses(const brume_part_input *parts, uint32_t count) {
    if (count == 1)
        return parts->mesh->hash;
    uint32_t *order = brume_allocate(count, sizeof *order);
    brume_writer bytes = {0};
    const brume_descriptor_input input = {parts, &(brume_descriptor_slot){0}, count};
    const brume_hash address = brume_descriptor_encode(&input, &bytes, order).address;
    free(bytes.items);
    free(order);
    return address;
}

brume_model_address brume_model_address_find(const brume_layout *layout) {
    brume_partition partition = brume_partition_build(layout, (brume_partition_desc){0});
    const brume_indices unmarked = list_unmarked(layout, &partition);
    if (unmarked.count)
        brume_array_push(&partition.sets, (brume_draw_set){BRUME_NONE, brume_affine_identity(),
                                                           unmarked.items, unmarked.count});
    const uint32_t count = (uint32_t)partition.sets.count;
    brume_mesh_data *stand_ins = brume_allocate(count, sizeof *stand_ins);
    brume_part_input *parts = brume_allocate(count, sizeof *parts);
    brume_serials designs = {0};
    for (uint32_t index = 0; index < count; index++) {
        const brume_draw_set *set = &partition.sets.items[index];
        stand_ins[index] = stand_in_for(layout, set);
        parts[index] =
            (brume_part_input){.mesh = &stand_ins[index],
                               .group_from_source = brume_set_model_from_group(layout, set)};
        if (index < partition.marked_count)
            brume_serials_index(&designs, brume_serial_of_hash(stand_ins[index].hash));
    }
    const brume_model_address result = {join_addresses(parts, count), partition.marked_count,
                                        designs.count};
    free(designs.entries);
    free(parts);
    free(stand_ins);
    free(unmarked.items);
    brume_partition_free(&partition);
    return result;
}
