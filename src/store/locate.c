#include "store/locate.h"

#include "base/file.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

static const char program_name[] = "brume-transcode";

char *brume_locate_absolute(const char *path) {
    char *folder = path[0] == '/' || !path[0] ? NULL : getcwd(NULL, 0);
    char *absolute = folder ? brume_format("%s/%s", folder, path) : brume_format("%s", path);
    free(folder);
    return absolute;
}

char *brume_locate_cache_folder(void) {
    const char *own = getenv("BRUME_CACHE"), *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (own && own[0])
        return brume_locate_absolute(own);
    if (caches && caches[0] == '/')
        return brume_format("%s/brume", caches);
    return home && home[0] == '/' ? brume_format("%s/.cache/brume", home) : NULL;
}

static char *find_in(const char *folder) {
    char *path = brume_format("%s/%s", folder, program_name);
    char *found = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
    free(path);
    return found;
}

/* The shared library or the program that this code is in. */
static char *find_own_file(void) {
    Dl_info symbol;
    struct link_map *object = NULL;
    dladdr1(program_name, &symbol, (void **)&object, RTLD_DL_LINKMAP);
    return realpath(object && object->l_name[0] ? object->l_name : "/proc/self/exe", NULL);
}

static char *find_near_own_file(void) {
    /* Beside a program; from an installed library; from a subfolder of the build tree. */
    static const char *const folders[] = {".", BRUME_PROGRAMS_FROM_LIBRARIES, ".."};
    char *own_file = find_own_file(), *found = NULL;
    for (size_t i = 0; own_file && !found && i < BRUME_COUNT(folders); i++) {
        char *folder = brume_path_beside(own_file, folders[i]);
        found = find_in(folder);
        free(folder);
    }
    free(own_file);
    return found;
}

/* For hosts that link the static library. */
static char *find_on_search_path(void) {
    const char *search_path = getenv("PATH");
    char *folders = brume_format("%s", search_path ? search_path : ""), *found = NULL;
    for (char *rest = folders; rest && !found;)
        found = find_in(strsep(&rest, ":"));
    free(folders);
    return found;
}

char *brume_locate_transcoder(void) {
    char *found = find_near_own_file();
    return found ? found : find_on_search_path();
}
