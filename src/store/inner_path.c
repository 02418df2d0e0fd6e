#include "store/inner_path.h"

#include "base/memory.h"

#include <string.h>

char *brume_inner_path(const char *path) {
    if (path[0] == '/')
        return NULL;
    char *inner = brume_allocate(strlen(path) + 1, 1);
    size_t size = 0;
    for (; *path; path += strspn(path, "/")) {
        const size_t length = strcspn(path, "/");
        const bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (goes_up && size == 0) {
            free(inner);
            return NULL;
        }
        if (goes_up) {
            const char *slash = memrchr(inner, '/', size);
            size = slash ? (size_t)(slash - inner) : 0;
        } else if (length != 1 || path[0] != '.') {
            if (size)
                inner[size++] = '/';
            memcpy(inner + size, path, length);
            size += length;
        }
        path += length;
    }
    inner[size] = '\0';
    return inner;
}
