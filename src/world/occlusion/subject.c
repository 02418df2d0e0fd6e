#include "world/occlusion/subject.h"

#include <math.h>

/* Factors are rounded to these, so that a fade builds few fields. */
static const float CUTOFF_STEPS = 32, ALPHA_STEPS = 8;
static const float CLEAR_TRANSMISSION = 0.5F;

/* `alpha_varies` if a texture or the vertices may lower it. */
static brume_field_slot slot_of(const brume_material_data *material, bool alpha_varies) {
    const brume_field_slot solid = {.role = BRUME_ROLE_SOLID, .alpha = 1}, none = {0};
    if (material->transmission * (1 - material->metallic) >= CLEAR_TRANSMISSION)
        return none;
    const float alpha = material->base_color.w;
    if (material->flags & BRUME_MATERIAL_MASKED) {
        if (alpha < material->alpha_cutoff)
            return none;
        if (!alpha_varies || material->alpha_cutoff <= 0)
            return solid;
        const float steps = fmaxf(roundf(CUTOFF_STEPS * material->alpha_cutoff / alpha), 1);
        return (brume_field_slot){BRUME_ROLE_MASKED, .alpha = 1, .cutoff = steps / CUTOFF_STEPS};
    }
    if (!(material->flags & BRUME_MATERIAL_BLENDED))
        return solid;
    const float rounded = roundf(ALPHA_STEPS * glm_clamp(alpha, 0, 1)) / ALPHA_STEPS;
    if (rounded == 1 && !alpha_varies)
        return solid;
    return rounded > 0 ? (brume_field_slot){BRUME_ROLE_BLENDED, .alpha = rounded} : none;
}

/* With no more of the material than a field reads. */
static brume_descriptor_slot look_of(const brume_bound_material *material, brume_field_slot slot) {
    const bool reads_alpha =
        slot.role >= BRUME_ROLE_MASKED && (slot.cutoff > 0 || slot.role == BRUME_ROLE_BLENDED);
    brume_descriptor_slot look = brume_descriptor_slot_of(
        &material->data, reads_alpha ? material->textures[BRUME_SLOT_BASE_COLOR] : NULL);
    look.state &= BRUME_STATE_DOUBLE_SIDED;
    return look;
}

brume_hash brume_subject_hash_material(const brume_bound_material *material) {
    const brume_field_slot slot = slot_of(&material->data, true);
    const struct {
        brume_field_slot slot;
        brume_descriptor_slot look;
    } whole = {slot, look_of(material, slot)};
    return brume_hash_bytes(BRUME_BYTES(whole));
}

static brume_field_slot slot_of_part(brume_member member, const brume_bound_material *material) {
    const brume_field_slot slot =
        slot_of(&material->data, material->textures[BRUME_SLOT_BASE_COLOR] ||
                                     brume_member_mesh(member)->data.vertex_extras);
    if (!member.instance->desc.field_two_sided || slot.role == BRUME_ROLE_NONE)
        return slot;
    /* A mask with a cutoff of 0 keeps everything. */
    return (brume_field_slot){BRUME_MAX(slot.role, BRUME_ROLE_MASKED), true, slot.alpha,
                              slot.cutoff};
}

/* The subject's slots. Only a draw has looks and textures: a group's are in its descriptor. */
typedef struct slot_lists {
    BRUME_ARRAY(brume_field_slot) slots;
    BRUME_ARRAY(brume_descriptor_slot) looks;
    BRUME_ARRAY(const brume_texture_data *) textures;
} slot_lists;

static void free_lists(slot_lists *lists) {
    free(lists->slots.items);
    free(lists->looks.items);
    free(lists->textures.items);
}

static void list_draw(brume_member member, slot_lists *lists) {
    for (uint32_t part = 0; part < brume_member_mesh(member)->data.part_count; part++) {
        const brume_bound_material material = brume_member_material(member, part);
        const brume_field_slot slot = slot_of_part(member, &material);
        const brume_descriptor_slot look = look_of(&material, slot);
        const bool has_texture = !brume_hash_equal(look.color_texture, (brume_hash){0});
        brume_array_push(&lists->slots, slot);
        brume_array_push(&lists->looks, look);
        brume_array_push(&lists->textures,
                         has_texture ? material.textures[BRUME_SLOT_BASE_COLOR] : NULL);
    }
}

static bool is_in_group_field(brume_member member) {
    return member.instance->draws[member.draw].is_in_group_field;
}

static slot_lists list_slots(brume_subject subject) {
    slot_lists lists = {0};
    if (!subject.assembly)
        list_draw(subject.member, &lists);
    for (size_t index = 0; subject.assembly && index < subject.assembly->members.count; index++) {
        const brume_member member = subject.assembly->members.items[index];
        for (uint32_t part = 0; part < brume_member_mesh(member)->data.part_count; part++) {
            const brume_bound_material material = brume_member_material(member, part);
            brume_array_push(&lists.slots, is_in_group_field(member)
                                               ? slot_of_part(member, &material)
                                               : (brume_field_slot){0});
        }
    }
    return lists;
}

/* From the descriptor, because the assembly's own bounds differ between copies by noise. */
static brume_sizing size_group(const brume_assembly *assembly) {
    brume_sizing sizing = {.bounds = brume_box_empty(), .is_distant = true};
    for (size_t index = 0; index < assembly->members.count; index++) {
        const brume_member member = assembly->members.items[index];
        if (!is_in_group_field(member))
            continue;
        const brume_affine rest =
            brume_rest_pose_matrix(&assembly->aggregate->descriptor.parts[index].rest);
        const brume_box source = brume_mesh_source_bounds(&brume_member_mesh(member)->data);
        sizing.bounds = brume_box_union(sizing.bounds, brume_affine_box(&rest, source));
        sizing.resolution = member.instance->desc.field_resolution;
    }
    return sizing;
}

static brume_subject_design describe_draw(brume_member member, const slot_lists *lists) {
    const brume_instance_object *instance = member.instance;
    const brume_mesh_data *mesh = &brume_member_mesh(member)->data;
    brume_subject_design design = {
        .address = mesh->hash,
        .sizing = {brume_mesh_source_bounds(mesh), instance->desc.field_resolution,
                   instance->model->is_terrain, false},
        .is_skinned =
            mesh->joint_count &&
            instance->model->data.nodes[brume_member_draw(member)->node].skin != BRUME_NONE,
    };
    for (size_t index = 0; index < lists->slots.count; index++)
        design.sizing.is_height_field &= lists->slots.items[index].role == BRUME_ROLE_SOLID;
    return design;
}

brume_subject_design brume_subject_describe(brume_subject subject) {
    slot_lists lists = list_slots(subject);
    brume_subject_design design =
        subject.assembly
            ? (brume_subject_design){.address = subject.assembly->aggregate->descriptor.address,
                                     .sizing = size_group(subject.assembly)}
            : describe_draw(subject.member, &lists);
    for (size_t index = 0; index < lists.slots.count; index++)
        design.occludes |= lists.slots.items[index].role != BRUME_ROLE_NONE;
    brume_writer identity = {0};
    brume_write_bytes(&identity, &design.address, sizeof design.address);
    brume_write_bytes(&identity, lists.slots.items, BRUME_ARRAY_BYTES(lists.slots).size);
    brume_write_bytes(&identity, lists.looks.items, BRUME_ARRAY_BYTES(lists.looks).size);
    design.address = brume_hash_bytes(brume_writer_bytes(&identity));
    free(identity.items);
    free_lists(&lists);
    return design;
}

const char *brume_subject_label(brume_subject subject) {
    return subject.assembly ? subject.assembly->aggregate->label
                            : subject.member.instance->model->resource.object.label;
}

static void pack_draw(brume_member member, const slot_lists *lists,
                      const brume_field_settings *settings, brume_writer *writer) {
    brume_mesh_data at_rest = brume_member_mesh(member)->data;
    at_rest.morph_count = at_rest.morph_offset_count = 0;
    const brume_mesh_data *mesh = &at_rest;
    const brume_part_input part = {.mesh = mesh, .group_from_source = brume_affine_identity()};
    brume_writer bytes = {0};
    const brume_descriptor descriptor = brume_descriptor_encode(
        &(brume_descriptor_input){&part, lists->looks.items, 1}, &bytes, &(uint32_t){0});
    brume_field_source_pack(settings, lists->slots.items, &descriptor,
                            &(brume_group_assets){&mesh, lists->textures.items}, writer);
    free(bytes.items);
}

brume_writer brume_subject_pack(brume_subject subject, const brume_field_settings *settings) {
    slot_lists lists = list_slots(subject);
    brume_writer writer = {0};
    if (subject.assembly) {
        const brume_group_assets assets = brume_assembly_assets(subject.assembly);
        brume_field_source_pack(settings, lists.slots.items,
                                &subject.assembly->aggregate->descriptor, &assets, &writer);
        free(assets.meshes);
        free(assets.color_textures);
    } else {
        pack_draw(subject.member, &lists, settings, &writer);
    }
    free_lists(&lists);
    return writer;
}

brume_bone_capsules brume_subject_fit_capsules(brume_subject subject) {
    slot_lists lists = list_slots(subject);
    const brume_bone_capsules capsules =
        brume_capsules_fit(&brume_member_mesh(subject.member)->data, lists.slots.items);
    free_lists(&lists);
    return capsules;
}
