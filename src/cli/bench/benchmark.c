#include "cli/bench/benchmark.h"

#include "base/file.h"
#include "base/json.h"
#include "base/sequence.h"
#include "base/text.h"
#include "cli/bench/generated.h"
#include "cli/demo/demo.h"
#include "scene/node.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

static const char extension[] = ".json";

/* The caller frees it. */
static char *find_own_folder(void) {
    char *program = realpath("/proc/self/exe", NULL);
    char *folder =
        brume_path_beside(program ? program : "", BRUME_DATA_FROM_PROGRAMS "/brume/bench");
    char *built = brume_path_beside(program ? program : "", "bench");
    free(program);
    if (access(built, F_OK) != 0) {
        free(built);
        return folder;
    }
    free(folder);
    return built;
}

static char *name_of(const char *path) {
    const char *file = brume_path_name(path);
    return brume_format("%.*s", (int)(strlen(file) - strlen(extension)), file);
}

static bool choose_generator(cli_state *cli, benchmark *bench, const char *name) {
    static const char *const names[] = {"demo", "hall", "veils", "bay", NULL};
    static brume_result (*const generators[])(brume_context *) = {
        demo_build, benchmark_build_hall, benchmark_build_veils, benchmark_build_bay};
    size_t index;
    brume_error error;
    if (!brume_name_find(name, names, "scene", BRUME_ERROR_CORRUPT, &index, &error))
        return cli_fail(cli, CLI_FAILED, "%s: bench.generated: %s", bench->path, error.message);
    bench->generate = generators[index];
    return true;
}

static bool is_list_of_texts(const json_t *list) {
    for (size_t index = 0; index < json_array_size(list); index++)
        if (!json_is_string(json_array_get(list, index)))
            return false;
    return json_is_array(list);
}

static bool are_floors(json_t *floors) {
    const char *passes;
    json_t *work;
    json_object_foreach(floors, passes, work) {
        double megabytes, operations;
        if (json_unpack(work, "{s:F, s:F !}", "megabytes", &megabytes, "billion_operations",
                        &operations) != 0 ||
            megabytes <= 0 || operations <= 0)
            return false;
    }
    return json_is_object(floors);
}

static bool parse(cli_state *cli, benchmark *bench) {
    brume_node root;
    brume_error error;
    if (!brume_node_load(bench->path, &root, &error))
        return cli_fail(cli, CLI_FAILED, "%s", error.message);
    bench->scene = root.json;
    free(root.file_text);

    json_error_t fault;
    int counts_rays = 0, is_still = 0;
    const char *generated = NULL;
    if (json_unpack_ex(bench->scene, &fault, 0,
                       "{s?{s?s, s?o, s?F, s?b, s?b, s?s, s?s, s?o, s?o !}}", "bench", "about",
                       &bench->about, "passes", &bench->passes, "goal", &bench->goal, "rays",
                       &counts_rays, "still", &is_still, "generated", &generated, "crowd",
                       &bench->crowd, "baseline", &bench->baseline, "floors", &bench->floors) != 0)
        return cli_fail(cli, CLI_FAILED, "%s: bench: %s", bench->path, fault.text);
    bench->counts_rays = counts_rays;
    bench->is_still = is_still;
    if (generated && !choose_generator(cli, bench, generated))
        return false;
    if (bench->passes && !is_list_of_texts(bench->passes))
        return cli_fail(cli, CLI_FAILED, "%s: bench.passes: expected a list of texts", bench->path);
    if (bench->floors && !are_floors(bench->floors))
        return cli_fail(cli, CLI_FAILED,
                        "%s: bench.floors: each needs megabytes and billion_operations above 0",
                        bench->path);
    return !bench->baseline || json_is_object(bench->baseline) ||
           cli_fail(cli, CLI_FAILED, "%s: bench.baseline: expected an object of options",
                    bench->path);
}

/* Takes over `path`. */
static bool add(cli_state *cli, char *path, benchmark_list *list) {
    brume_array_push(list, (benchmark){.name = name_of(path), .path = path, .about = ""});
    return parse(cli, &list->items[list->count - 1]);
}

static int is_scene_file(const struct dirent *entry) {
    return brume_path_has_extension(entry->d_name, extension);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorted, and ended by a null. The caller frees the list and its names. */
static char **list_names(const char *folder) {
    struct dirent **entries = NULL;
    int found = scandir(folder, &entries, is_scene_file, NULL);
    size_t count = (size_t)BRUME_MAX(found, 0);
    char **names = brume_allocate(count + 1, sizeof *names);
    for (size_t index = 0; index < count; index++) {
        names[index] = name_of(entries[index]->d_name);
        free(entries[index]);
    }
    free(entries);
    qsort(names, count, sizeof *names, compare_names);
    return names;
}

static bool add_word(cli_state *cli, const char *folder, const char *const *names, const char *word,
                     benchmark_list *list) {
    if (brume_path_has_extension(word, extension))
        return add(cli, brume_format("%s", word), list);
    if (!names[0])
        return cli_fail(cli, CLI_FAILED, "%s: the benchmarks are not installed there", folder);
    size_t index;
    brume_error error;
    if (!brume_name_find(word, names, "benchmark", BRUME_ERROR_ARGUMENT, &index, &error))
        return cli_fail(cli, CLI_BAD_USAGE, "%s", error.message);
    return add(cli, brume_format("%s/%s%s", folder, names[index], extension), list);
}

bool benchmark_list_read(cli_state *cli, const cli_arguments *arguments, benchmark_list *list) {
    *list = (benchmark_list){0};
    char *folder = find_own_folder();
    char **names = list_names(folder);
    const char *const *known = (const char *const *)names;
    bool done = arguments->inputs.count > 0 || names[0] || add_word(cli, folder, known, "", list);
    for (size_t index = 0; done && index < arguments->inputs.count; index++)
        done = add_word(cli, folder, known, arguments->inputs.items[index], list);
    for (char **name = names; done && arguments->inputs.count == 0 && *name; name++)
        done = add_word(cli, folder, known, *name, list);
    for (char **name = names; *name; name++)
        free(*name);
    free(names);
    free(folder);
    return done;
}

void benchmark_list_free(benchmark_list *list) {
    for (size_t index = 0; index < list->count; index++) {
        free(list->items[index].name);
        free(list->items[index].path);
        json_decref(list->items[index].scene);
    }
    free(list->items);
}

/* Takes over `path`. */
static bool is_there(char *path) {
    brume_sequence frames;
    brume_error error;
    bool found = brume_sequence_find(path, ".vdb", NULL, &frames, &error);
    if (found)
        brume_sequence_free(&frames);
    free(path);
    return found;
}

static const char *missing_file_of(const benchmark *bench, const json_t *object,
                                   const char *folder) {
    const char *file = brume_json_text(object, "file");
    if (!file || is_there(brume_path_beside(bench->path, file)) ||
        (folder && is_there(brume_format("%s/%s", folder, file))))
        return NULL;
    return file;
}

const char *benchmark_missing_file(const benchmark *bench, const char *folder) {
    static const char *const keys[] = {"models", "volumes"};
    const char *missing = missing_file_of(bench, json_object_get(bench->scene, "sky"), folder);
    if (bench->crowd && !(folder && is_there(brume_format("%s/%s", folder, bench->crowd))))
        return bench->crowd;
    for (size_t key = 0; key < BRUME_COUNT(keys); key++) {
        const json_t *objects = json_object_get(bench->scene, keys[key]);
        for (size_t index = 0; !missing && index < json_array_size(objects); index++)
            missing = missing_file_of(bench, json_array_get(objects, index), folder);
    }
    return missing;
}
