#include "export/folder.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define TABLE_NAME "levels.json"

typedef BRUME_ARRAY(size_t) level_list;

brume_export_file_name brume_export_level_name(size_t level) {
    brume_export_file_name name;
    snprintf(name.text, sizeof name.text, "lod%zu.glb", level);
    return name;
}

static char *level_path(const char *folder, size_t level) {
    return brume_format("%s/%s", folder, brume_export_level_name(level).text);
}

/* The files that are named exactly as a level would be. */
static level_list list_levels(const char *folder) {
    level_list levels = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const size_t level =
            strtoul(entry->d_name + strcspn(entry->d_name, "0123456789"), NULL, 10);
        if (strcmp(entry->d_name, brume_export_level_name(level).text) == 0)
            brume_array_push(&levels, level);
    }
    if (listing)
        closedir(listing);
    return levels;
}

bool brume_export_file_check(brume_store *store, const char *path, brume_error *error) {
    brume_draft draft;
    if (!brume_store_protect_sources(store, path, error) || !brume_draft_begin(path, &draft, error))
        return false;
    brume_draft_discard(&draft);
    return true;
}

bool brume_export_folder_prepare(brume_store *store, const char *folder, brume_error *error) {
    char *table_path = brume_format("%s/" TABLE_NAME, folder);
    bool is_ready =
        brume_folder_create(folder, error) && brume_export_file_check(store, table_path, error);
    const level_list earlier = list_levels(folder);
    for (size_t index = 0; is_ready && index < earlier.count; index++) {
        char *path = level_path(folder, earlier.items[index]);
        is_ready = brume_export_file_check(store, path, error);
        free(path);
    }
    free(earlier.items);
    free(table_path);
    return is_ready;
}

static bool remove_file(const char *path, brume_error *error) {
    return unlink(path) == 0 || errno == ENOENT ||
           brume_fail(error, BRUME_ERROR_FILE, "%s: cannot remove it: %s", path, strerror(errno));
}

static bool remove_levels_from(const char *folder, size_t first, brume_error *error) {
    const level_list levels = list_levels(folder);
    bool succeeded = true;
    for (size_t index = 0; succeeded && index < levels.count; index++) {
        char *path = level_path(folder, levels.items[index]);
        succeeded = levels.items[index] < first || remove_file(path, error);
        free(path);
    }
    free(levels.items);
    return succeeded;
}

bool brume_export_folder_fill(const char *folder, const brume_writer *levels, size_t level_count,
                              const char *table, brume_error *error) {
    char *table_path = brume_format("%s/" TABLE_NAME, folder), *text = brume_format("%s\n", table);
    bool succeeded =
        remove_file(table_path, error) && remove_levels_from(folder, level_count, error);
    for (size_t level = 0; succeeded && level < level_count; level++) {
        char *path = level_path(folder, level);
        succeeded = brume_file_write(path, brume_writer_bytes(&levels[level]), error);
        free(path);
    }
    succeeded = succeeded && brume_file_write(table_path, (brume_bytes){text, strlen(text)}, error);
    free(text);
    free(table_path);
    return succeeded;
}
