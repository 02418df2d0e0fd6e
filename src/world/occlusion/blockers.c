#include "world/occlusion/blockers.h"

#include "world/transform.h"

static uint32_t *index_of(brume_subject subject) {
    return subject.assembly ? &subject.assembly->blocker
                            : &subject.member.instance->draws[subject.member.draw].blocker;
}

/* Indices count from 1, so a new draw or assembly at the address of an old one finds nothing. */
brume_blocker *brume_blockers_find(const brume_blockers *blockers, brume_subject subject) {
    const uint32_t index = *index_of(subject) - 1;
    if (index >= blockers->list.count)
        return NULL;
    const brume_subject *own = &blockers->list.items[index].subject;
    return own->assembly == subject.assembly && own->member.instance == subject.member.instance &&
                   own->member.draw == subject.member.draw
               ? &blockers->list.items[index]
               : NULL;
}

brume_blocker *brume_blockers_add(brume_blockers *blockers, brume_subject subject) {
    if (blockers->free_blockers.count == 0) {
        brume_array_push(&blockers->free_blockers, (uint32_t)blockers->list.count);
        brume_array_push(&blockers->list, (brume_blocker){0});
    }
    const uint32_t index = blockers->free_blockers.items[--blockers->free_blockers.count];
    *index_of(subject) = index + 1;
    blockers->list.items[index].subject = subject;
    return &blockers->list.items[index];
}

static bool is_same(const brume_occluder *a, const brume_occluder *b) {
    return a->kind == b->kind && a->field == b->field && a->radius_m == b->radius_m &&
           brume_affine_is_same(&a->world_from_field, &b->world_from_field) &&
           brume_bytes_equal(BRUME_BYTES(a->ends), BRUME_BYTES(b->ends));
}

static void write_slot(brume_blockers *blockers, uint32_t slot, const brume_occluder *occluder) {
    if (is_same(&blockers->occluders.items[slot], occluder))
        return;
    blockers->occluders.items[slot] = *occluder;
    blockers->revisions.items[slot] = blockers->latest_revision = blockers->revision;
}

static void set_slot_count(brume_blockers *blockers, brume_blocker *blocker, size_t count) {
    while (blocker->slots.count > count) {
        const uint32_t slot = blocker->slots.items[--blocker->slots.count];
        write_slot(blockers, slot, &(brume_occluder){0});
        brume_array_push(&blockers->free_slots, slot);
    }
    while (blocker->slots.count < count) {
        if (blockers->free_slots.count == 0) {
            brume_array_push(&blockers->free_slots, (uint32_t)blockers->occluders.count);
            brume_array_push(&blockers->occluders, (brume_occluder){0});
            brume_array_push(&blockers->revisions, blockers->revision);
            blockers->latest_revision = blockers->revision;
        }
        const uint32_t slot = blockers->free_slots.items[--blockers->free_slots.count];
        brume_array_push(&blocker->slots, slot);
    }
}

/* It takes over a use of the new one. */
static void replace(brume_blockers *blockers, brume_stand_in **held, brume_stand_in *stand_in) {
    brume_library_release(&blockers->library, *held);
    *held = stand_in;
}

void brume_blockers_remove(brume_blockers *blockers, brume_blocker *blocker) {
    set_slot_count(blockers, blocker, 0);
    replace(blockers, &blocker->wanted, NULL);
    replace(blockers, &blocker->shown, NULL);
    free(blocker->slots.items);
    *blocker = (brume_blocker){.is_waiting = blocker->is_waiting};
    brume_array_push(&blockers->free_blockers, (uint32_t)(blocker - blockers->list.items));
}

/* Leaves a draw's rig posed. */
static brume_affine find_world_from_source(brume_subject subject, double seconds) {
    if (subject.assembly)
        return subject.assembly->world_from_group;
    const brume_instance_object *instance = subject.member.instance;
    const brume_affine world_from_model = brume_instance_world_from_model(instance, seconds);
    brume_instance_pose(instance, seconds);
    const brume_affine model_from_mesh =
        brume_rig_model_from_mesh(instance->rig, brume_member_draw(subject.member));
    const brume_affine world_from_mesh = brume_affine_multiply(&world_from_model, &model_from_mesh);
    const brume_affine mesh_from_source = brume_affine_translation(
        brume_dvec3_scale(brume_member_mesh(subject.member)->data.origin, -1));
    return brume_affine_or_nothing(brume_affine_multiply(&world_from_mesh, &mesh_from_source));
}

static void show_capsules(brume_blockers *blockers, brume_blocker *blocker,
                          const brume_affine *world_from_mesh) {
    const brume_member member = blocker->subject.member;
    const brume_mesh_data *mesh = &brume_member_mesh(member)->data;
    const brume_bone_capsules *capsules = &blocker->shown->capsules;
    brume_array_reserve(&blockers->deformation, brume_deformation_float_count(mesh));
    brume_rig_deform(member.instance->rig, brume_member_draw(member), blockers->deformation.items);
    const brume_matrix *joints =
        brume_deformation_of(mesh, blockers->deformation.items).mesh_from_bind;
    set_slot_count(blockers, blocker, capsules->count);
    for (size_t index = 0; index < capsules->count; index++) {
        const brume_bone_capsule *capsule = &capsules->items[index];
        const brume_occluder occluder = brume_capsule_place(
            capsule, world_from_mesh,
            capsule->joint < mesh->joint_count ? &joints[capsule->joint] : NULL);
        write_slot(blockers, blocker->slots.items[index], &occluder);
    }
}

static void show_fields(brume_blockers *blockers, brume_blocker *blocker,
                        const brume_affine *world_from_source) {
    const brume_stand_in *shown = blocker->shown;
    brume_occluder occluder = {.kind = BRUME_OCCLUDER_FIELD};
    const bool exists = shown && brume_sizing_place(&shown->settings, world_from_source,
                                                    &occluder.world_from_field);
    set_slot_count(blockers, blocker, exists ? shown->field_count : 0);
    for (size_t index = 0; exists && index < shown->field_count; index++) {
        occluder.field = shown->field_slots[index];
        write_slot(blockers, blocker->slots.items[index], &occluder);
    }
}

static void show_wanted_if_done(brume_blockers *blockers, brume_blocker *blocker) {
    brume_stand_in *wanted = blocker->wanted;
    if (wanted == blocker->shown)
        return;
    if (!wanted || wanted->state == BRUME_STAND_IN_DONE) {
        if (wanted)
            wanted->user_count++;
        replace(blockers, &blocker->shown, wanted);
    } else if (!blocker->is_waiting) {
        blocker->is_waiting = true;
        brume_array_push(&blockers->waiting, (uint32_t)(blocker - blockers->list.items));
    }
}

void brume_blockers_place(brume_blockers *blockers, brume_blocker *blocker) {
    const brume_subject_design *design = &blocker->design;
    const brume_affine world_from_source =
        find_world_from_source(blocker->subject, blockers->seconds);
    brume_field_settings settings = {0};
    blocker->placed_revision = blockers->revision;
    if (!design->occludes || (!design->is_skinned &&
                              !brume_sizing_choose(&design->sizing, &world_from_source, &settings)))
        replace(blockers, &blocker->wanted, NULL);
    else if (!blocker->wanted ||
             !brume_bytes_equal(BRUME_BYTES(settings), BRUME_BYTES(blocker->wanted->settings)))
        replace(blockers, &blocker->wanted,
                brume_library_use(&blockers->library, blocker->subject, design, &settings));
    show_wanted_if_done(blockers, blocker);
    if (design->is_skinned && blocker->shown)
        show_capsules(blockers, blocker, &world_from_source);
    else
        show_fields(blockers, blocker, &world_from_source);
}

void brume_blockers_describe(brume_blockers *blockers, brume_blocker *blocker) {
    blocker->design = brume_subject_describe(blocker->subject);
    replace(blockers, &blocker->wanted, NULL);
    brume_blockers_place(blockers, blocker);
}

void brume_blockers_serve_waiting(brume_blockers *blockers) {
    size_t kept = 0;
    for (size_t index = 0; index < blockers->waiting.count; index++) {
        brume_blocker *blocker = &blockers->list.items[blockers->waiting.items[index]];
        if (blocker->wanted != blocker->shown && blocker->wanted->state == BRUME_STAND_IN_DONE)
            brume_blockers_place(blockers, blocker);
        blocker->is_waiting = blocker->wanted != blocker->shown;
        if (!blocker->is_waiting)
            continue;
        blocker->wanted->asker = blocker->subject;
        blockers->waiting.items[kept++] = blockers->waiting.items[index];
    }
    blockers->waiting.count = kept;
}

void brume_blockers_free(brume_blockers *blockers) {
    for (size_t index = 0; index < blockers->list.count; index++)
        brume_blockers_remove(blockers, &blockers->list.items[index]);
    brume_library_free(&blockers->library);
    free(blockers->list.items);
    free(blockers->free_blockers.items);
    free(blockers->waiting.items);
    free(blockers->occluders.items);
    free(blockers->revisions.items);
    free(blockers->free_slots.items);
    free(blockers->deformation.items);
    *blockers = (brume_blockers){0};
}
