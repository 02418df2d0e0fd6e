#include "world/instance.h"

#include "world/group.h"
#include "world/reach.h"
#include "world/slim/grouping.h"
#include "world/state.h"
#include "world/transform.h"

#include <math.h>
#include <string.h>

static bool find_named_clip(const brume_model_data *model, const char *name, uint32_t *clip,
                            brume_error *error) {
    brume_writer names = {0};
    for (*clip = 0; *clip < model->animation_count; ++*clip) {
        const char *candidate = model->text + model->animation_names[*clip];
        if (strcmp(candidate, name) == 0)
            break;
        char *quoted = brume_format("%s\"%s\"", *clip ? ", " : "; it has ", candidate);
        brume_write_bytes(&names, quoted, strlen(quoted));
        free(quoted);
    }
    brume_write_bytes(&names, "", 1);
    const bool found = *clip < model->animation_count ||
                       brume_fail(error, BRUME_ERROR_ARGUMENT, "it has no animation \"%s\"%s", name,
                                  (const char *)names.items);
    free(names.items);
    return found;
}

static bool choose_clips(const brume_instance_desc *desc, const brume_model_resource *model,
                         brume_clips *clips, brume_error *error) {
    *clips = (brume_clips){.count = desc->at_rest ? 0 : 1};
    if (desc->at_rest)
        return true;
    if (desc->clip_name)
        return find_named_clip(&model->data, desc->clip_name, &clips->first, error);
    if (desc->clip_number > model->data.animation_count)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "it has no animation number %u, only %u",
                          desc->clip_number, model->data.animation_count);
    if (desc->clip_number)
        clips->first = desc->clip_number - 1;
    else
        *clips = model->default_clips;
    return true;
}

static bool find_rig(const brume_instance_desc *desc, brume_model_resource *model, brume_rig **rig,
                     brume_error *error) {
    brume_clips clips;
    if (!choose_clips(desc, model, &clips, error))
        return brume_fail_within(error, "%s", model->resource.object.label);
    *rig = brume_model_rig(model, clips);
    return true;
}

static void attach_rig(brume_world *world, brume_instance_object *instance, brume_rig *rig) {
    if (rig != instance->rig)
        world->changes |= BRUME_CHANGE_STRUCTURE;
    if (!rig != !instance->rig)
        brume_grouping_note_edit(world, instance);
    world->content_revision++;
    instance->rig = rig;
    if (!rig)
        return;
    if (!instance->draws)
        instance->draws = brume_allocate(rig->layout->draws.count, sizeof *instance->draws);
    const brume_fit *fit = &instance->desc.fit;
    const brume_box bounds = brume_fit_needs_bounds(fit) ? brume_rig_bounds(rig) : (brume_box){0};
    instance->fitted_from_model = brume_fit_matrix(fit, bounds);
    if (instance->floater)
        instance->floater->hull = brume_rig_bounds(rig);
    if (instance->group)
        brume_group_widen_hull(instance->group, instance);
}

static void leave_stage(brume_instance_object *instance) {
    free(instance->draws);
    instance->draws = NULL;
    free(instance->deformations);
    instance->deformations = NULL;
    instance->is_staged = false;
    instance->first_id = 0;
    instance->first_light_id = 0;
}

void brume_instances_bind(brume_world *world, brume_model_resource *model) {
    for (brume_instance_object *instance = TAILQ_FIRST(&model->instances); instance;
         instance = TAILQ_NEXT(instance, model_link)) {
        brume_rig *rig = NULL;
        brume_error error;
        if (model->resource.ready && !find_rig(&instance->desc, model, &rig, &error))
            brume_object_set_failure(world, &instance->object, &error);
        attach_rig(world, instance, rig);
        if (!rig)
            leave_stage(instance);
    }
}

/* `model` may be null. */
static void set_model(brume_world *world, brume_instance_object *instance,
                      brume_model_resource *model) {
    if (model == instance->model)
        return;
    if (instance->model)
        TAILQ_REMOVE(&instance->model->instances, instance, model_link);
    if (model && TAILQ_EMPTY(&model->instances))
        TAILQ_INIT(&model->instances);
    if (model)
        TAILQ_INSERT_TAIL(&model->instances, instance, model_link);
    instance->model = brume_object_replace(world, instance->model, model);
}

static bool complete(brume_instance_desc *desc, brume_error *error) {
    brume_field_default(&desc->speed, 1, desc->literal & BRUME_FIELD_SPEED, 1);
    brume_field_default(&desc->field_resolution, 1, false, 1);
    const brume_field_range ranges[] = {
        BRUME_SIGNED(desc, start_seconds),
        BRUME_SIGNED(desc, speed),
        BRUME_RANGE_OF(desc, field_resolution, 1.0 / BRUME_MAX_FIELD_RESOLUTION,
                       BRUME_MAX_FIELD_RESOLUTION),
    };
    if (!desc->model.id == !desc->mesh.id)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "give either a model or a mesh");
    return brume_transform_complete(&desc->transform, desc->literal, error) &&
           brume_fit_check(&desc->fit, error) &&
           brume_choice_check("matte", (int)desc->matte, BRUME_MATTE_SHADOW_CATCHER, error) &&
           brume_fields_check(ranges, BRUME_COUNT(ranges), error);
}

uint32_t brume_instance_emission_group(const brume_instance_object *instance) {
    return brume_light_group_or(instance->membership, BRUME_GROUP_OF_EMITTERS);
}

static bool is_same_fit(const brume_fit *a, const brume_fit *b) {
    return a->units_m == b->units_m && a->stand == b->stand && a->z_up == b->z_up &&
           brume_bytes_equal(BRUME_BYTES(a->size_m), BRUME_BYTES(b->size_m));
}

/* Whether it would draw other things, or be grouped or occlude otherwise. */
static bool is_edit(const brume_instance_desc *old, const brume_instance_desc *desc) {
    return desc->model.id != old->model.id || desc->mesh.id != old->mesh.id ||
           desc->material.id != old->material.id || desc->group.id != old->group.id ||
           desc->hidden != old->hidden || desc->matte != old->matte || desc->slim != old->slim ||
           desc->movable != old->movable || desc->latency_critical != old->latency_critical ||
           desc->floats != old->floats || desc->no_occlusion != old->no_occlusion ||
           desc->field_two_sided != old->field_two_sided ||
           desc->field_resolution != old->field_resolution || !is_same_fit(&desc->fit, &old->fit);
}

static void set_transform(brume_world *world, brume_instance_object *instance,
                          brume_transform transform) {
    const bool is_same =
        brume_bytes_equal(BRUME_BYTES(transform), BRUME_BYTES(instance->desc.transform));
    instance->desc.transform = transform;
    if (!is_same)
        brume_grouping_note_move(world, instance);
    brume_stage_note_move(world, instance);
}

static bool configure(brume_world *world, brume_object *object, const void *given,
                      brume_error *error) {
    brume_instance_object *instance = (brume_instance_object *)object;
    brume_instance_desc desc = *(const brume_instance_desc *)given;
    void *material, *group;
    if (!complete(&desc, error) ||
        !brume_object_find_optional(world, desc.material.id, BRUME_KIND_MATERIAL, &material,
                                    error) ||
        !brume_object_find_optional(world, desc.group.id, BRUME_KIND_GROUP, &group, error))
        return false;
    brume_model_resource *model =
        desc.model.id ? brume_handles_find(&world->handles, desc.model.id, BRUME_KIND_MODEL, error)
                      : brume_handles_find(&world->handles, desc.mesh.id, BRUME_KIND_MESH, error);
    brume_rig *rig = NULL;
    const brume_membership old = instance->membership;
    if (!model || (model->resource.ready && !find_rig(&desc, model, &rig, error)) ||
        !brume_light_group_join(world, &instance->membership, desc.light_group, error))
        return false;

    if (is_edit(&instance->desc, &desc) || instance->membership.is_named != old.is_named ||
        instance->membership.group != old.group) {
        brume_grouping_note_edit(world, instance);
        if (model != instance->model)
            leave_stage(instance);
        brume_group_admit(world, group, instance);
        instance->edit_count++;
        instance->rest_transform = instance->desc.transform = desc.transform;
        world->changes |= BRUME_CHANGE_STRUCTURE;
        brume_grouping_note_edit(world, instance);
    }
    set_transform(world, instance, desc.transform);
    desc.label = desc.light_group = NULL;
    desc.clip_name = desc.clip_name ? brume_format("%s", desc.clip_name) : NULL;
    free((char *)instance->desc.clip_name);
    instance->desc = desc;
    brume_floater_set(world, &instance->floater, desc.floats);
    attach_rig(world, instance, rig);
    set_model(world, instance, model);
    instance->material = brume_object_replace(world, instance->material, material);
    brume_object_set_failure(world, object, NULL);
    return true;
}

static bool move(brume_world *world, brume_object *object, const brume_transform *given,
                 brume_error *error) {
    brume_instance_object *instance = (brume_instance_object *)object;
    brume_transform transform = *given;
    if (!brume_transform_complete(&transform, instance->desc.literal, error))
        return false;
    set_transform(world, instance, transform);
    return true;
}

static void clear(brume_world *world, brume_object *object) {
    brume_instance_object *instance = (brume_instance_object *)object;
    attach_rig(world, instance, NULL);
    leave_stage(instance);
    brume_group_admit(world, NULL, instance);
    brume_light_group_leave(world, &instance->membership);
    free(instance->floater);
    set_model(world, instance, NULL);
    brume_object_release(world, instance->material);
    free((char *)instance->desc.clip_name);
}

static const brume_track_target targets[] = {BRUME_TRANSFORM_TARGETS(brume_instance_desc), {0}};

static const brume_object_class instance_class = {
    .kind = BRUME_KIND_INSTANCE,
    .bytes = sizeof(brume_instance_object),
    .targets = targets,
    .configure = configure,
    .move = move,
    .clear = clear,
};

bool brume_world_add_instance(brume_world *world, const brume_instance_desc *desc,
                              brume_instance *instance, brume_error *error) {
    return brume_object_add(world, &instance_class, desc->label, desc, &instance->id, error);
}

bool brume_world_update_instance(brume_world *world, brume_instance instance,
                                 const brume_instance_desc *desc, brume_error *error) {
    return brume_object_update(world, &instance_class, instance.id, desc->label, desc, error);
}

brume_instance brume_world_find_instance(const brume_world *world, uint32_t placement_id) {
    BRUME_EACH(const brume_instance_object, instance, world, BRUME_KIND_INSTANCE) {
        if (instance->first_id && placement_id >= instance->first_id &&
            placement_id - instance->first_id < instance->model->layout.draws.count)
            return (brume_instance){instance->object.id};
    }
    return (brume_instance){0};
}

bool brume_instance_is_shown(const brume_instance_object *instance) {
    return instance->rig && !instance->desc.hidden;
}

bool brume_instance_is_tracked(const brume_instance_object *instance) {
    return instance->object.tracks.count || instance->floater ||
           (instance->group && brume_group_is_tracked(instance->group));
}

bool brume_instance_is_movable(const brume_instance_object *instance) {
    return instance->desc.movable || instance->object.tracks.count || instance->floater;
}

const brume_material_object *brume_instance_material(const brume_instance_object *instance,
                                                     uint32_t part) {
    if (instance->part_materials)
        return instance->part_materials[part];
    if (instance->material || !instance->model->part_materials)
        return instance->material;
    return instance->model->part_materials[part];
}

static brume_affine place_model(const brume_instance_object *instance,
                                const brume_transform *transform) {
    const brume_affine parent_from_fitted = brume_transform_matrix(transform);
    return brume_affine_multiply(&parent_from_fitted, &instance->fitted_from_model);
}

brume_affine brume_instance_rest_transform(const brume_instance_object *instance) {
    return place_model(instance, &instance->rest_transform);
}

brume_affine brume_instance_world_from_model(const brume_instance_object *instance,
                                             double seconds) {
    brume_instance_desc desc = instance->desc;
    brume_tracks_apply(&instance->object.tracks, seconds, &desc);
    brume_affine placed = place_model(instance, &desc.transform);
    if (instance->group) {
        const brume_affine world_from_group =
            brume_group_world_from_group(instance->group, seconds);
        placed = brume_affine_multiply(&world_from_group, &placed);
    }
    return brume_floater_carry(instance->floater, placed, seconds);
}

void brume_instance_pose(const brume_instance_object *instance, double seconds) {
    if (instance->given_pose) {
        brume_rig_take_pose(instance->rig, instance->given_pose);
        return;
    }
    const brume_instance_desc *desc = &instance->desc;
    const double own_seconds = (seconds - desc->start_seconds) * desc->speed;
    brume_rig_pose(instance->rig, desc->play_once
                                      ? own_seconds
                                      : brume_rig_looped_seconds(instance->rig, own_seconds));
}

double brume_instance_end_seconds(const brume_instance_object *instance) {
    const brume_instance_desc *desc = &instance->desc;
    const double tracks_end = brume_tracks_end_seconds(&instance->object.tracks);
    if (instance->rig->duration_seconds == 0 || desc->speed == 0)
        return tracks_end;
    return fmax(tracks_end,
                desc->start_seconds + instance->rig->duration_seconds / fabs(desc->speed));
}
