#include "viewer/names.h"

#include "base/memory.h"

#include <sys/stat.h>

char *viewer_free_path(const char *stem, const char *extension) {
    char *path = brume_format("%s%s", stem, extension);
    struct stat status;
    for (unsigned number = 2; lstat(path, &status) == 0; number++) {
        free(path);
        path = brume_format("%s-%u%s", stem, number, extension);
    }
    return path;
}
