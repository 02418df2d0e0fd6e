#include "format/descriptor.h"

#include <math.h>

/* The stored form is a header, the parts and the slots. */
typedef struct descriptor_header {
    uint32_t version, bone_count;
} descriptor_header;

enum {
    DESCRIPTOR_VERSION = 1
};

static uint32_t state_of(const brume_material_data *material) {
    const bool emits =
        !(material->flags & BRUME_MATERIAL_UNLIT) && glms_vec3_max(material->emission_nits) > 0;
    const bool is_see_through =
        material->flags & BRUME_MATERIAL_BLENDED || material->transmission > 0;
    uint32_t state =
        (material->flags & BRUME_MATERIAL_DOUBLE_SIDED ? BRUME_STATE_DOUBLE_SIDED : 0) |
        (material->flags & BRUME_MATERIAL_MASKED ? BRUME_STATE_MASKED : 0) |
        (is_see_through ? BRUME_STATE_SEE_THROUGH : 0) | (emits ? BRUME_STATE_EMITS : 0);
    for (uint32_t slot = 0; slot < BRUME_SLOT_COUNT; slot++)
        if (material->used_slots >> slot & 1)
            state |=
                material->textures[slot].uv_set ? BRUME_STATE_SECOND_UVS : BRUME_STATE_TEXTURED;
    return state;
}

brume_descriptor_slot brume_descriptor_slot_of(const brume_material_data *material,
                                               const brume_texture_data *color_texture) {
    brume_descriptor_slot slot = {.state = state_of(material)};
    if (color_texture) {
        slot.color_texture = color_texture->hash;
        slot.color_use = material->textures[BRUME_SLOT_BASE_COLOR];
        slot.color_use.index = 0;
    }
    return slot;
}

typedef struct sorted_part {
    brume_descriptor_part part; /* without its first slot and bone, which follow from the order */
    const brume_descriptor_slot *slots;
    uint32_t input;
} sorted_part;

static int compare_parts(const void *first, const void *second) {
    const sorted_part *a = first, *b = second;
    int order = memcmp((const uint8_t *)&a->part, (const uint8_t *)&b->part, sizeof a->part);
    if (order == 0)
        order = memcmp((const uint8_t *)a->slots, (const uint8_t *)b->slots,
                       a->part.slot_count * sizeof *a->slots);
    return order ? order : (a->input > b->input) - (a->input < b->input);
}

static double measure_group(const brume_descriptor_input *input) {
    brume_box bounds = brume_box_empty();
    for (const brume_part_input *part = input->parts; part < input->parts + input->part_count;
         part++) {
        const brume_box source = brume_mesh_source_bounds(part->mesh);
        bounds = brume_box_union(bounds, brume_affine_box(&part->group_from_source, source));
    }
    return brume_dvec3_length(brume_box_size(bounds));
}

static sorted_part *sort_parts(const brume_descriptor_input *input) {
    const double size = measure_group(input);
    sorted_part *sorted = brume_allocate(input->part_count, sizeof *sorted);
    for (uint32_t index = 0; index < input->part_count; index++) {
        const brume_part_input *part = &input->parts[index];
        sorted[index] = (sorted_part){
            .part = {.mesh = part->mesh->hash,
                     .rest = brume_rest_pose_round(&part->group_from_source, size),
                     .motion = part->motion,
                     .slot_count = part->mesh->part_count},
            .slots = input->slots + part->first_slot,
            .input = index,
        };
    }
    qsort(sorted, input->part_count, sizeof *sorted, compare_parts);
    return sorted;
}

typedef struct placed_skin {
    uint64_t skin;
    uint32_t first_bone;
} placed_skin;

typedef struct skeleton {
    BRUME_ARRAY(placed_skin) skins;
    uint32_t bone_count;
} skeleton;

static uint32_t give_bones(skeleton *bones, const brume_part_input *part) {
    if (part->motion != BRUME_PART_SKINNED)
        return part->motion == BRUME_PART_RIGID ? bones->bone_count++ : 0;
    for (size_t index = bones->skins.count; index-- > 0;)
        if (bones->skins.items[index].skin == part->skin)
            return bones->skins.items[index].first_bone;
    brume_array_push(&bones->skins, (placed_skin){part->skin, bones->bone_count});
    bones->bone_count += part->joint_count;
    return bones->bone_count - part->joint_count;
}

static bool read_descriptor(brume_bytes bytes, brume_descriptor *descriptor) {
    brume_reader reader = {.bytes = bytes};
    *descriptor = (brume_descriptor){.bytes = bytes, .address = brume_hash_bytes(bytes)};
    const descriptor_header *header = brume_read_exactly(&reader, sizeof *header, 1);
    descriptor->parts =
        brume_read_array(&reader, sizeof *descriptor->parts, &descriptor->part_count);
    descriptor->slots =
        brume_read_array(&reader, sizeof *descriptor->slots, &descriptor->slot_count);
    if (reader.failed)
        return false;
    descriptor->bone_count = header->bone_count;
    return header->version == DESCRIPTOR_VERSION && reader.offset == bytes.size;
}

brume_descriptor brume_descriptor_encode(const brume_descriptor_input *input, brume_writer *writer,
                                         uint32_t *order) {
    sorted_part *sorted = sort_parts(input);
    brume_descriptor_part *parts = brume_allocate(input->part_count, sizeof *parts);
    brume_writer slots = {0};
    skeleton bones = {.bone_count = 1};
    for (uint32_t index = 0; index < input->part_count; index++) {
        order[index] = sorted[index].input;
        parts[index] = sorted[index].part;
        parts[index].first_slot = (uint32_t)(slots.count / sizeof(brume_descriptor_slot));
        parts[index].first_bone = give_bones(&bones, &input->parts[order[index]]);
        brume_write_bytes(&slots, sorted[index].slots,
                          parts[index].slot_count * sizeof(brume_descriptor_slot));
    }
    const descriptor_header header = {DESCRIPTOR_VERSION, bones.bone_count};
    brume_write_array(writer, &header, 1, sizeof header);
    brume_write_array(writer, parts, input->part_count, sizeof *parts);
    brume_write_array(writer, slots.items, slots.count / sizeof(brume_descriptor_slot),
                      sizeof(brume_descriptor_slot));
    free(bones.skins.items);
    free(slots.items);
    free(parts);
    free(sorted);
    brume_descriptor descriptor;
    read_descriptor(brume_writer_bytes(writer), &descriptor);
    return descriptor;
}

brume_descriptor brume_descriptor_copy(const brume_descriptor *descriptor) {
    const brume_bytes bytes = descriptor->bytes;
    brume_descriptor copy;
    read_descriptor((brume_bytes){brume_duplicate(bytes.data, bytes.size, 1), bytes.size}, &copy);
    return copy;
}

static bool are_parts_sound(const brume_descriptor *descriptor) {
    uint64_t slot_count = 0;
    for (uint32_t index = 0; index < descriptor->part_count; index++) {
        const brume_descriptor_part *part = &descriptor->parts[index];
        const brume_affine rest = brume_rest_pose_matrix(&part->rest);
        if (!brume_affine_is_finite(&rest) || part->motion > BRUME_PART_SKINNED ||
            part->first_slot != slot_count || part->first_bone >= descriptor->bone_count ||
            (part->first_bone == 0) != (part->motion == BRUME_PART_STILL))
            return false;
        slot_count += part->slot_count;
    }
    return descriptor->part_count > 0 && slot_count == descriptor->slot_count;
}

static bool are_slots_sound(const brume_descriptor *descriptor) {
    for (uint32_t index = 0; index < descriptor->slot_count; index++) {
        const brume_texture_use *use = &descriptor->slots[index].color_use;
        if (descriptor->slots[index].state >= 2 * BRUME_STATE_SECOND_UVS || use->uv_set > 1 ||
            use->wrap.x > BRUME_WRAP_MIRROR || use->wrap.y > BRUME_WRAP_MIRROR ||
            !glms_vec3_isvalid(use->u_from_uv) || !glms_vec3_isvalid(use->v_from_uv))
            return false;
    }
    return true;
}

bool brume_descriptor_decode(brume_bytes bytes, brume_descriptor *descriptor, brume_error *error) {
    if (!read_descriptor(bytes, descriptor) || !are_parts_sound(descriptor) ||
        !are_slots_sound(descriptor))
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the group's descriptor is damaged");
    if (descriptor->bone_count > BRUME_GROUP_MAX_BONES ||
        descriptor->slot_count > BRUME_GROUP_MAX_SLOTS)
        return brume_fail(error, BRUME_ERROR_LIMIT,
                          "the group has %u bones and %u materials; the limits are %d and %d",
                          descriptor->bone_count, descriptor->slot_count, BRUME_GROUP_MAX_BONES,
                          BRUME_GROUP_MAX_SLOTS);
    return true;
}
