/* Textures, from files and from memory. */
#include "world/sources.h"
#include "world/state.h"

_Static_assert((int)BRUME_TEXELS_COLOR == BRUME_TEXTURE_COLOR &&
                   (int)BRUME_TEXELS_DATA == BRUME_TEXTURE_DATA &&
                   (int)BRUME_TEXELS_NORMAL == BRUME_TEXTURE_NORMAL,
               "the public kinds are the stored ones");

static bool decode(brume_world *world, brume_resource *resource, brume_bytes bytes,
                   brume_error *error) {
    (void)world;
    brume_texture_resource *texture = (brume_texture_resource *)resource;
    return brume_texture_decode(&(brume_reader){.bytes = bytes}, &texture->data, error);
}

static bool build(brume_world *world, brume_object *object, const void *any_desc,
                  brume_error *error) {
    const brume_texture_desc *desc = any_desc;
    brume_texture_resource *texture = (brume_texture_resource *)object;
    brume_resource *resource = &texture->resource;
    texture->kind = (brume_texture_kind)desc->texels;
    const brume_texture_source source = {
        .width = desc->width,
        .height = desc->height,
        .rgba = desc->rgba,
        .kind = texture->kind,
        .alpha_is_coverage = texture->kind == BRUME_TEXTURE_COLOR,
    };
    resource->ready = brume_texture_encode(&source, &resource->built, error) &&
                      decode(world, resource, brume_writer_bytes(&resource->built), error);
    return resource->ready;
}

static const brume_object_class texture_class = {
    .kind = BRUME_KIND_TEXTURE,
    .bytes = sizeof(brume_texture_resource),
    .configure = build,
    .clear = brume_resource_clear,
};

bool brume_world_add_texture(brume_world *world, const brume_texture_desc *desc,
                             brume_texture *texture, brume_error *error) {
    const char *label = desc->label ? desc->label : "texture";
    texture->id = 0;
    const brume_origin origin = {desc->path, desc->asset};
    const char *name = brume_origin_name(origin);
    if (!brume_resource_check_origin(label, name, desc->rgba, "rgba", error))
        return false;
    if (!brume_choice_check("texels", (int)desc->texels, BRUME_TEXELS_NORMAL, error))
        return brume_fail_within(error, "%s", label);
    if (!name)
        return brume_object_add(world, &texture_class, label, desc, &texture->id, error);

    const brume_texture_kind kind = (brume_texture_kind)desc->texels;
    const char variant[] = {(char)('0' + kind), 0};
    texture->id = brume_resource_share(world, BRUME_KIND_TEXTURE, name, variant);
    if (texture->id)
        return true;
    brume_fetch *fetch = brume_fetch_texture(brume_world_store(world), origin, kind);
    const brume_resource_load load = {&texture_class, desc->label, name, variant, fetch, decode};
    brume_resource *resource = brume_resource_add_pending(world, &load);
    ((brume_texture_resource *)resource)->kind = kind;
    texture->id = resource->object.id;
    return true;
}
