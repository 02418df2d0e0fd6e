#include "world/live/stock.h"

#include "format/design.h"
#include "format/mesh_storage.h"

void *brume_map_get(const json_t *map, brume_hash key) {
    const json_t *found = json_object_getn(map, (const char *)key.bytes, sizeof key);
    void *value = NULL;
    if (found)
        memcpy(&value, json_string_value(found), sizeof value);
    return value;
}

void brume_map_set(json_t *map, brume_hash key, void *value) {
    const char *name = (const char *)key.bytes;
    if (value)
        json_object_setn_new_nocheck(map, name, sizeof key,
                                     json_stringn_nocheck((const char *)&value, sizeof value));
    else
        json_object_deln(map, name, sizeof key);
}

static brume_writer write_ware(const brume_ware *ware) {
    brume_writer writer = {0};
    if (ware->mesh)
        brume_mesh_write(ware->mesh, &writer);
    else if (ware->texture)
        brume_texture_write(ware->texture, &writer);
    else if (ware->contents.is_file)
        brume_readable_part(&ware->contents, 0, UINT64_MAX, &writer);
    else
        brume_write_bytes(&writer, ware->contents.bytes.data, ware->contents.bytes.size);
    return writer;
}

static brume_hash hash_ware(const brume_ware *ware) {
    if (ware->contents.bytes.data)
        return brume_hash_bytes(ware->contents.bytes);
    const brume_writer writer = write_ware(ware);
    const brume_hash hash = brume_hash_bytes(brume_writer_bytes(&writer));
    free(writer.items);
    return hash;
}

static brume_ware *use(brume_stock *stock, brume_ware wanted) {
    brume_ware *ware = brume_map_get(stock->by_key, wanted.key);
    if (!ware) {
        wanted.blob = hash_ware(&wanted);
        ware = brume_map_get(stock->by_blob, wanted.blob);
    }
    if (!ware) {
        ware = brume_duplicate(&wanted, 1, sizeof wanted);
        brume_object_retain(ware->owner);
        brume_map_set(stock->by_key, ware->key, ware);
        brume_map_set(stock->by_blob, ware->blob, ware);
    }
    ware->user_count++;
    return ware;
}

brume_ware *brume_stock_use_mesh(brume_stock *stock, brume_resource *owner,
                                 const brume_mesh_data *mesh) {
    return use(stock, (brume_ware){.key = mesh->hash, .owner = owner, .mesh = mesh});
}

brume_ware *brume_stock_use_texture(brume_stock *stock, brume_resource *owner,
                                    const brume_texture_data *texture) {
    return use(stock, (brume_ware){.key = texture->hash, .owner = owner, .texture = texture});
}

brume_ware *brume_stock_use_contents(brume_stock *stock, brume_resource *owner,
                                     brume_readable contents) {
    const brume_hash key = brume_hash_bytes(BRUME_BYTES(owner->serial));
    return use(stock, (brume_ware){.key = key, .owner = owner, .contents = contents});
}

brume_ware *brume_stock_use_design(brume_stock *stock, brume_writer design, brume_wares meshes) {
    const brume_bytes bytes = brume_writer_bytes(&design);
    brume_ware *ware = use(
        stock,
        (brume_ware){.key = brume_hash_bytes(bytes), .contents.bytes = bytes, .meshes = meshes});
    if (ware->aggregate) {
        free(design.items);
        brume_stock_release(stock, meshes);
        return ware;
    }
    brume_design decoded = {0};
    brume_design_decode(bytes, &decoded, &(brume_error){0});
    ware->aggregate = brume_allocate(1, sizeof *ware->aggregate);
    ware->aggregate->descriptor = decoded.descriptor;
    return ware;
}

/* Gives the meshes of a design that ends. */
static brume_wares release(brume_stock *stock, brume_ware *ware) {
    if (!ware || --ware->user_count)
        return (brume_wares){0};
    const brume_wares meshes = ware->meshes;
    brume_map_set(stock->by_key, ware->key, NULL);
    brume_map_set(stock->by_blob, ware->blob, NULL);
    if (!ware->owner)
        free((void *)ware->contents.bytes.data);
    brume_object_release(stock->world, ware->owner);
    free(ware->aggregate);
    free(ware);
    return meshes;
}

void brume_stock_release(brume_stock *stock, brume_wares wares) {
    for (size_t index = 0; index < wares.count; index++) {
        const brume_wares meshes = release(stock, wares.items[index]);
        for (size_t mesh = 0; mesh < meshes.count; mesh++)
            release(stock, meshes.items[mesh]);
        free(meshes.items);
    }
    free(wares.items);
}

brume_writer brume_stock_bytes(const brume_stock *stock, brume_hash blob) {
    const brume_ware *ware = brume_map_get(stock->by_blob, blob);
    return ware ? write_ware(ware) : (brume_writer){0};
}
