#include "store/read_files.h"

void brume_read_files_open(brume_read_files *files) {
    *files = (brume_read_files){.stamps = json_object(), .paths = json_object()};
    pthread_mutex_init(&files->mutex, NULL);
}

void brume_read_files_close(brume_read_files *files) {
    pthread_mutex_destroy(&files->mutex);
    json_decref(files->stamps);
    json_decref(files->paths);
}

void brume_read_files_add(brume_read_files *files, const char *path, brume_file_stamp stamp) {
    pthread_mutex_lock(&files->mutex);
    json_object_set_new(files->paths, path, json_null());
    json_object_setn_new_nocheck(files->stamps, (const char *)&stamp, sizeof stamp, json_null());
    pthread_mutex_unlock(&files->mutex);
}

bool brume_read_files_contain(brume_read_files *files, const char *path) {
    const brume_file_stamp stamp = brume_file_stamp_read(path);
    pthread_mutex_lock(&files->mutex);
    const bool found = json_object_getn(files->stamps, (const char *)&stamp, sizeof stamp);
    pthread_mutex_unlock(&files->mutex);
    const bool exists = stamp.inode != 0;
    return found && exists;
}

json_t *brume_read_files_list(brume_read_files *files) {
    json_t *paths = json_array(), *value;
    const char *path;
    pthread_mutex_lock(&files->mutex);
    json_object_foreach(files->paths, path, value) {
        json_array_append_new(paths, json_string(path));
    }
    pthread_mutex_unlock(&files->mutex);
    return paths;
}
