#include "format/design.h"

void brume_design_encode(const brume_design *design, brume_writer *writer) {
    const brume_descriptor *descriptor = &design->descriptor;
    brume_write_array(writer, descriptor->bytes.data, descriptor->bytes.size, 1);
    brume_write_array(writer, design->joints, design->joint_count, sizeof *design->joints);
    brume_write_array(writer, design->outlines, descriptor->part_count, sizeof *design->outlines);
    brume_write_array(writer, design->boxes, design->box_count, sizeof *design->boxes);
}

static bool are_joints_sound(const brume_design *design) {
    for (uint32_t index = 1; index < design->joint_count; index++) {
        const brume_design_joint *joint = &design->joints[index];
        const brume_affine rest = brume_trs_matrix(&joint->group_from_joint);
        if (joint->parent >= index || joint->bone >= design->descriptor.bone_count ||
            !brume_affine_invert(&rest, &(brume_affine){0}))
            return false;
    }
    return design->joint_count > 0 && design->joint_count <= design->descriptor.bone_count;
}

/* No two parts share boxes, so the size of the bytes bounds what is built from them. */
static bool are_outlines_sound(const brume_design *design) {
    uint64_t box_count = 0;
    for (uint32_t index = 0; index < design->descriptor.part_count; index++) {
        const brume_mesh_outline *outline = &design->outlines[index];
        const brume_descriptor_part *part = &design->descriptor.parts[index];
        const bool is_skinned = part->motion == BRUME_PART_SKINNED;
        if (outline->first_box != box_count || outline->triangle_count == 0 ||
            part->slot_count == 0 || (outline->morph_count && design->descriptor.part_count > 1) ||
            (is_skinned &&
             outline->joint_count - 1 >= design->descriptor.bone_count - part->first_bone))
            return false;
        box_count += (uint64_t)outline->joint_count + 1 + outline->morph_count;
    }
    return box_count == design->box_count;
}

bool brume_design_decode(brume_bytes bytes, brume_design *design, brume_error *error) {
    brume_reader reader = {.bytes = bytes};
    uint32_t size;
    const void *descriptor = brume_read_array(&reader, 1, &size);
    if (!brume_descriptor_decode((brume_bytes){descriptor, size}, &design->descriptor, error))
        return false;
    design->joints = brume_read_array(&reader, sizeof *design->joints, &design->joint_count);
    design->outlines =
        brume_read_exactly(&reader, sizeof *design->outlines, design->descriptor.part_count);
    design->boxes = brume_read_array(&reader, sizeof *design->boxes, &design->box_count);
    return (!reader.failed && are_joints_sound(design) && are_outlines_sound(design)) ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "the design is damaged");
}
