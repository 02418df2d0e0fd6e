#include "service/intake.h"

#include "base/file.h"
#include "base/sequence.h"
#include "format/bvol_layout.h"
#include "net/source.h"
#include "store/inner_path.h"

#include <unistd.h>

static const struct {
    size_t offset;
    const char *signature, *extension;
} signatures[] = {
    {0, "glTF", ".glb"},
    {0, "Kaydara FBX", ".fbx"},
    {0, "ply", ".ply"},
    {0, " BDV", ".vdb"},
    {0, BRUME_BVOL_SIGNATURE, ".bvol"},
    {1, "PNG", ".png"},
    {0, "\xff\xd8\xff", ".jpg"},
    {8, "WEBP", ".webp"},
    {0, "GIF8", ".gif"},
    {0, "BM", ".bmp"},
    {0, "v/1\1", ".exr"},
    {0, "#?R", ".hdr"},
};

/* The text formats of models have no signature, but a JSON object can only be glTF. */
static char *name_file(int file, const char *id) {
    char start[64] = {0};
    if (brume_source_type_of(id) || pread(file, start, sizeof start - 1, 0) < 0)
        return brume_format("%s", id);
    const char *extension = start[strspn(start, "\xef\xbb\xbf \t\r\n")] == '{' ? ".gltf" : "";
    for (size_t index = 0; index < BRUME_COUNT(signatures); index++) {
        const char *signature = signatures[index].signature;
        if (memcmp(start + signatures[index].offset, signature, strlen(signature)) == 0)
            extension = signatures[index].extension;
    }
    return brume_format("source%s", extension);
}

/* Null unless all the archive's files of that type go by one name. Archivers add hidden files. */
static char *name_only(const brume_name_list *names, brume_source_type type, size_t *count) {
    char *only = NULL;
    bool is_only = true;
    const char *first = NULL;
    for (size_t index = 0; index < names->count; index++) {
        const char *name = names->items[index];
        if (brume_source_type_of(name) != type || *brume_path_name(name) == '.')
            continue;
        char *general = type == BRUME_SOURCE_VOLUME
                            ? brume_sequence_pattern(name, strrchr(name, '.'))
                            : brume_format("%s", name);
        is_only = is_only && (!only || strcmp(only, general) == 0);
        free(only);
        only = general;
        first = first ? first : name;
        ++*count;
    }
    char *name = only && is_only ? brume_format("%s", *count > 1 ? only : first) : NULL;
    free(only);
    return name;
}

static char *name_archive(const brume_name_list *names, brume_error *error) {
    static const brume_source_type types[] = {BRUME_SOURCE_MODEL, BRUME_SOURCE_VOLUME,
                                              BRUME_SOURCE_PICTURE};
    char *name = NULL;
    size_t count = 0;
    for (size_t index = 0; index < BRUME_COUNT(types) && !count; index++)
        name = name_only(names, types[index], &count);
    if (!name)
        brume_error_set(error, BRUME_ERROR_ARGUMENT,
                        "the archive has %s: choose one with ?name=FILE",
                        count ? "several main files" : "no model, volume or picture");
    return name;
}

static char *check_name(const brume_name_list *names, const char *asked, brume_error *error) {
    char *name = brume_inner_path(asked);
    bool is_held = name && *name && (!names->count || brume_sequence_is_pattern(name));
    for (size_t index = 0; name && index < names->count; index++)
        is_held |= strcmp(names->items[index], name) == 0;
    if (is_held)
        return name;
    brume_error_set(error, BRUME_ERROR_ARGUMENT, "\"%s\" names no file of the upload", asked);
    free(name);
    return NULL;
}

json_t *brume_intake_describe(int file, brume_hash hash, const char *id, const char *name,
                              brume_error *error) {
    brume_name_list names;
    char *main_name = NULL;
    if (brume_archive_list(file, &names, error))
        main_name = name          ? check_name(&names, name, error)
                    : names.count ? name_archive(&names, error)
                                  : name_file(file, id);
    json_t *source = json_pack("{s:s, s:I, s:s, s:b}", "hash", brume_hash_to_text(hash).text,
                               "bytes", (json_int_t)lseek(file, 0, SEEK_END), "name", main_name,
                               "archive", names.count > 0);
    if (main_name && !source)
        brume_error_set(error, BRUME_ERROR_ARGUMENT, "the name of its main file is not UTF-8");
    free(main_name);
    brume_name_list_free(&names);
    return source;
}
