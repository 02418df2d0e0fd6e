/* The packed form is the descriptor, then the meshes and the textures, each as a sorted array of
 * hashes followed by their stored forms. */
#include "format/group_assets.h"

#include "format/mesh_storage.h"

typedef struct named_asset {
    brume_hash hash;
    const void *data;
} named_asset;

typedef BRUME_ARRAY(named_asset) asset_list;

static int compare_hashes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(brume_hash));
}

/* Leaves each asset in the list once. */
static void write_hashes(asset_list *list, brume_writer *writer) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_hashes);
    brume_hash *hashes = brume_allocate(list->count, sizeof *hashes);
    size_t kept = 0;
    for (size_t index = 0; index < list->count; index++) {
        if (kept && brume_hash_equal(list->items[index].hash, hashes[kept - 1]))
            continue;
        hashes[kept] = list->items[index].hash;
        list->items[kept++] = list->items[index];
    }
    list->count = kept;
    brume_write_array(writer, hashes, kept, sizeof *hashes);
    free(hashes);
}

void brume_group_pack(const brume_descriptor *descriptor, const brume_group_assets *assets,
                      uint32_t texture_side, brume_writer *writer) {
    asset_list meshes = {0}, textures = {0};
    for (uint32_t part = 0; part < descriptor->part_count; part++)
        brume_array_push(&meshes, (named_asset){assets->meshes[part]->hash, assets->meshes[part]});
    for (uint32_t slot = 0; slot < descriptor->slot_count; slot++) {
        const brume_texture_data *texture = assets->color_textures[slot];
        if (texture)
            brume_array_push(&textures, (named_asset){texture->hash, texture});
    }
    brume_write_array(writer, descriptor->bytes.data, descriptor->bytes.size, 1);
    write_hashes(&meshes, writer);
    for (size_t index = 0; index < meshes.count; index++)
        brume_mesh_write(meshes.items[index].data, writer);
    write_hashes(&textures, writer);
    for (size_t index = 0; index < textures.count; index++) {
        const brume_texture_data small =
            brume_texture_reduce(textures.items[index].data, texture_side);
        brume_texture_write(&small, writer);
    }
    free(meshes.items);
    free(textures.items);
}

typedef struct hash_list {
    const brume_hash *items;
    uint32_t count;
} hash_list;

static bool read_hashes(brume_reader *reader, uint32_t most, hash_list *list, brume_error *error) {
    list->items = brume_read_array(reader, sizeof *list->items, &list->count);
    return (!reader->failed && list->count <= most) ||
           brume_fail(error, BRUME_ERROR_CORRUPT, "the group's list of assets is damaged");
}

static bool find_asset(hash_list list, brume_hash hash, size_t *index, brume_error *error) {
    const brume_hash *found =
        list.count ? bsearch(&hash, list.items, list.count, sizeof hash, compare_hashes) : NULL;
    if (!found)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the group's asset %s is missing",
                          brume_hash_to_text(hash).text);
    *index = (size_t)(found - list.items);
    return true;
}

static bool fits_part(const brume_descriptor *descriptor, const brume_descriptor_part *part,
                      const brume_mesh_data *mesh) {
    return brume_hash_equal(mesh->hash, part->mesh) && mesh->part_count == part->slot_count &&
           mesh->morph_count == 0 &&
           (part->motion != BRUME_PART_SKINNED ||
            mesh->joint_count <= descriptor->bone_count - part->first_bone);
}

static bool read_meshes(brume_reader *reader, brume_unpacked_group *group, brume_error *error) {
    const brume_descriptor *descriptor = &group->descriptor;
    hash_list hashes;
    if (!read_hashes(reader, descriptor->part_count, &hashes, error))
        return false;
    group->unique_meshes = brume_allocate(hashes.count, sizeof *group->unique_meshes);
    for (uint32_t index = 0; index < hashes.count; index++)
        if (!brume_mesh_decode(reader, &group->unique_meshes[index], error))
            return false;
    group->assets.meshes = brume_allocate(descriptor->part_count, sizeof *group->assets.meshes);
    uint64_t triangle_count = 0;
    for (uint32_t part = 0; part < descriptor->part_count; part++) {
        size_t index;
        if (!find_asset(hashes, descriptor->parts[part].mesh, &index, error))
            return false;
        const brume_mesh_data *mesh = group->assets.meshes[part] = &group->unique_meshes[index];
        if (!fits_part(descriptor, &descriptor->parts[part], mesh))
            return brume_fail(error, BRUME_ERROR_CORRUPT, "part %u does not fit its mesh", part);
        triangle_count += mesh->triangle_count;
    }
    return triangle_count <= BRUME_GROUP_MAX_TRIANGLES ||
           brume_fail(error, BRUME_ERROR_LIMIT, "the group has %llu triangles; the limit is %d",
                      (unsigned long long)triangle_count, BRUME_GROUP_MAX_TRIANGLES);
}

static bool read_textures(brume_reader *reader, brume_unpacked_group *group, brume_error *error) {
    const brume_descriptor *descriptor = &group->descriptor;
    hash_list hashes;
    if (!read_hashes(reader, descriptor->slot_count, &hashes, error))
        return false;
    group->unique_textures = brume_allocate(hashes.count, sizeof *group->unique_textures);
    for (uint32_t index = 0; index < hashes.count; index++)
        if (!brume_texture_decode(reader, &group->unique_textures[index], error))
            return false;
    group->assets.color_textures =
        brume_allocate(descriptor->slot_count, sizeof *group->assets.color_textures);
    for (uint32_t slot = 0; slot < descriptor->slot_count; slot++) {
        size_t index;
        if (brume_hash_equal(descriptor->slots[slot].color_texture, (brume_hash){0}))
            continue;
        if (!find_asset(hashes, descriptor->slots[slot].color_texture, &index, error))
            return false;
        group->assets.color_textures[slot] = &group->unique_textures[index];
    }
    return true;
}

bool brume_group_unpack(brume_bytes bytes, brume_unpacked_group *group, brume_error *error) {
    *group = (brume_unpacked_group){0};
    brume_reader reader = {.bytes = bytes};
    uint32_t size;
    const void *descriptor = brume_read_array(&reader, 1, &size);
    return brume_descriptor_decode((brume_bytes){descriptor, size}, &group->descriptor, error) &&
           read_meshes(&reader, group, error) && read_textures(&reader, group, error);
}

void brume_unpacked_group_free(brume_unpacked_group *group) {
    free(group->assets.meshes);
    free(group->assets.color_textures);
    free(group->unique_meshes);
    free(group->unique_textures);
}
