#include "export/gltf/meshes.h"

#include "export/gltf/primitives.h"
#include "export/numbering.h"

typedef struct colouring {
    brume_glb_paint *paints; /* for each slot */
    json_t *mesh;            /* the file owns it */
    uint32_t mesh_index;
} colouring;

typedef struct mesh_writer {
    brume_glb *glb;
    brume_glb_palette *palette;
    const brume_descriptor *descriptor;
    const brume_export_choice *choice;
    brume_serials seen;
    BRUME_ARRAY(colouring) colourings;
} mesh_writer;

static brume_glb_paint *paint_copy(const mesh_writer *writer, const brume_layout *layout,
                                   const brume_export_copy *copy) {
    const brume_descriptor *descriptor = writer->descriptor;
    const brume_model_data *model = layout->model;
    brume_glb_paint *paints = brume_allocate(descriptor->slot_count, sizeof *paints);
    for (uint32_t index = 0; index < descriptor->part_count; index++) {
        const brume_descriptor_part *part = &descriptor->parts[index];
        const brume_draw *draw = &layout->draws.items[copy->draws[index]];
        const uint32_t *materials = model->part_materials + model->meshes[draw->mesh].first_part;
        for (uint32_t slot = part->first_slot; slot < part->first_slot + part->slot_count; slot++)
            paints[slot] = brume_glb_palette_paint(
                writer->palette, materials[slot - part->first_slot],
                brume_look_of_slot(writer->choice->look, descriptor->slots[slot].state));
    }
    return paints;
}

/* Takes over the paints, and gives the index of the mesh that has them. */
static uint32_t use_colouring(mesh_writer *writer, brume_glb_paint *paints) {
    const brume_bytes bytes = {paints, writer->descriptor->slot_count * sizeof *paints};
    const uint32_t index = brume_export_number(&writer->seen, bytes, 0);
    if (index == writer->colourings.count) {
        json_t *mesh = json_object();
        brume_array_push(
            &writer->colourings,
            (colouring){paints, mesh, brume_glb_append(writer->glb->root, "meshes", mesh)});
    } else {
        free(paints);
    }
    return writer->colourings.items[index].mesh_index;
}

/* Slots are of one kind, and can share primitives, if no colouring gives them different materials.
 * Numbers the kinds in `kinds`, which starts as zeros, and counts them. */
static uint32_t sort_slots(const mesh_writer *writer, uint32_t *kinds) {
    uint32_t kind_count = 1;
    for (size_t index = 0; index < writer->colourings.count; index++) {
        const brume_glb_paint *paints = writer->colourings.items[index].paints;
        brume_serials seen = {0};
        for (uint32_t slot = 0; slot < writer->descriptor->slot_count; slot++)
            kinds[slot] =
                brume_serials_index(&seen, ((uint64_t)kinds[slot] << 32 | paints[slot].finish) + 1);
        kind_count = seen.count;
        brume_serials_clear(&seen);
    }
    return kind_count;
}

static brume_glb_needs find_needs(const mesh_writer *writer, uint32_t slot) {
    /* A mesh that keeps its morphs is the source's own, so it still counts its skin's joints. */
    brume_glb_needs needs = {.joints = writer->descriptor->bone_count > 1,
                             .first_bone = writer->choice->mesh->morph_count
                                               ? writer->descriptor->parts->first_bone
                                               : 0};
    for (size_t index = 0; index < writer->colourings.count; index++) {
        const uint32_t finish = writer->colourings.items[index].paints[slot].finish;
        const brume_texture_use *uses = writer->palette->finishes.items[finish].data.textures;
        needs.tangents |= uses[BRUME_SLOT_NORMAL].index != BRUME_NONE;
        for (const brume_texture_use *use = uses; use < uses + BRUME_SLOT_COUNT; use++)
            if (use->index != BRUME_NONE)
                needs.uv_set_count = BRUME_MAX(needs.uv_set_count, use->uv_set + 1);
    }
    return needs;
}

/* `slot` is any of the batch's. */
static void add_primitives(const mesh_writer *writer, const brume_glb_batch *batch, uint32_t slot) {
    const brume_glb_needs needs = find_needs(writer, slot);
    json_t *shape = brume_glb_shape(writer->glb, batch, &needs);
    for (size_t index = 0; index < writer->colourings.count; index++) {
        const colouring *next = &writer->colourings.items[index];
        json_t *primitive = json_deep_copy(shape);
        const uint32_t colors = brume_glb_add_colors(writer->glb, batch, next->paints);
        if (colors != BRUME_NONE)
            brume_glb_set_index(json_object_get(primitive, "attributes"), "COLOR_0", colors);
        brume_glb_set_index(primitive, "material",
                            brume_glb_palette_material(writer->palette, next->paints[slot].finish));
        brume_glb_append(next->mesh, "primitives", primitive);
    }
    json_decref(shape);
}

static void add_kind(const mesh_writer *writer, const brume_indices *triangles) {
    const brume_mesh_data *mesh = writer->choice->mesh;
    for (size_t done = 0; done < triangles->count;) {
        brume_glb_batch batch =
            brume_glb_batch_gather(mesh, triangles->items + done, triangles->count - done);
        add_primitives(writer, &batch, mesh->triangles[triangles->items[done]].w);
        done += batch.indices.count / 3;
        brume_glb_batch_free(&batch);
    }
}

static void add_triangles(const mesh_writer *writer) {
    const brume_mesh_data *mesh = writer->choice->mesh;
    uint32_t *kinds = brume_allocate(writer->descriptor->slot_count, sizeof *kinds);
    const uint32_t kind_count = sort_slots(writer, kinds);
    brume_indices *triangles = brume_allocate(kind_count, sizeof *triangles);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        brume_array_push(&triangles[kinds[mesh->triangles[triangle].w]], triangle);
    for (uint32_t kind = 0; kind < kind_count; kind++) {
        add_kind(writer, &triangles[kind]);
        free(triangles[kind].items);
    }
    free(triangles);
    free(kinds);
}

uint32_t *brume_glb_add_meshes(brume_glb *glb, brume_glb_palette *palette,
                               const brume_layout *layout, const brume_export_design *design,
                               const brume_export_choice *choice) {
    mesh_writer writer = {glb, palette, &design->description.descriptor, choice, {0}, {0}};
    uint32_t *meshes = brume_allocate(choice->copy_count, sizeof *meshes);
    for (size_t copy = 0; copy < choice->copy_count; copy++)
        meshes[copy] =
            use_colouring(&writer, paint_copy(&writer, layout, &design->copies.items[copy]));
    add_triangles(&writer);
    for (size_t index = 0; index < writer.colourings.count; index++)
        free(writer.colourings.items[index].paints);
    free(writer.colourings.items);
    brume_serials_clear(&writer.seen);
    return meshes;
}
