#include "base/sequence.h"

#include "base/file.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define DIGITS "0123456789"

enum {
    MAX_DIGITS = 18,
    MAX_WIDTH = 64
};

/* Where the number stands in a text. There is none if `length` is 0. */
typedef struct number_place {
    size_t start, length;
    int width;
} number_place;

typedef struct numbered_file {
    char *name;
    number_place place;
    int64_t number;
} numbered_file;

typedef BRUME_ARRAY(numbered_file) file_list;

static number_place placeholder_at(const char *text, size_t start) {
    const char *here = text + start;
    if (*here == '#') {
        const size_t length = strspn(here, "#");
        return (number_place){start, length, (int)length};
    }
    const size_t lead = *here == '%' ? 1 : strncmp(here, "$F", 2) == 0 ? 2 : 0;
    const size_t length = lead + strspn(here + lead, DIGITS);
    if (lead == 0 || (*here == '%' && here[length] != 'd'))
        return (number_place){0};
    const long width = length > lead ? strtol(here + lead, NULL, 10) : 0;
    return (number_place){start, length + (*here == '%'), (int)BRUME_MIN(width, MAX_WIDTH)};
}

/* As in "take#2.png" or "my%20dog.png". Nobody writes two # by accident. */
static bool is_ordinary_text(const char *text, number_place place) {
    return isalnum((unsigned char)text[place.start + place.length]) &&
           strncmp(text + place.start, "##", 2) != 0;
}

static number_place last_placeholder(const char *path) {
    number_place last = {0};
    for (size_t start = (size_t)(brume_path_name(path) - path); path[start];) {
        const number_place place = placeholder_at(path, start);
        if (place.length && !is_ordinary_text(path, place))
            last = place;
        start += BRUME_MAX(place.length, 1);
    }
    return last;
}

bool brume_sequence_is_pattern(const char *path) {
    return last_placeholder(path).length > 0;
}

char *brume_sequence_name(const char *pattern, int64_t number) {
    const number_place place = last_placeholder(pattern);
    if (place.length == 0)
        return brume_format("%s", pattern);
    return brume_format("%.*s%0*" PRId64 "%s", (int)place.start, pattern, place.width, number,
                        pattern + place.start + place.length);
}

/* A pattern's place may hold a minus sign, as frames before 0 do. */
static bool match_pattern(const char *pattern, const char *name, number_place *found) {
    const number_place place = last_placeholder(pattern);
    const char *suffix = pattern + place.start + place.length;
    const size_t length = strlen(name), fixed_length = place.start + strlen(suffix);
    if (length <= fixed_length || strncmp(name, pattern, place.start) != 0)
        return false;
    *found = (number_place){.start = place.start, .length = length - fixed_length};
    const size_t sign = name[place.start] == '-';
    return found->length > sign && found->length <= MAX_DIGITS &&
           strspn(name + place.start + sign, DIGITS) >= found->length - sign &&
           strcmp(name + place.start + found->length, suffix) == 0;
}

/* A name without a number has an empty place at its start. */
static bool match_extension(const char *extension, const char *name, number_place *found) {
    if (name[0] == '.' || !brume_path_has_extension(name, extension))
        return false;
    size_t end = strlen(name) - strlen(extension);
    while (end > 0 && !strchr(DIGITS, name[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && end - start < MAX_DIGITS && strchr(DIGITS, name[start - 1]))
        start--;
    *found = (number_place){.start = start, .length = end - start};
    return true;
}

char *brume_sequence_pattern(const char *path, const char *extension) {
    const char *name = brume_path_name(path);
    number_place place;
    if (!match_extension(extension, name, &place) || place.length == 0)
        return brume_format("%s", path);
    const char *number = name + place.start;
    return brume_format("%.*s####%s", (int)(number - path), path, number + place.length);
}

typedef bool match_function(const char *wanted, const char *name, number_place *found);

static bool list_files(const char *folder, match_function *match, const char *wanted,
                       file_list *files) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        numbered_file file = {0};
        if (!match(wanted, entry->d_name, &file.place))
            continue;
        char digits[MAX_DIGITS + 1] = {0};
        memcpy(digits, entry->d_name + file.place.start, file.place.length);
        file.number = strtoll(digits, NULL, 10);
        file.name = brume_format("%s", entry->d_name);
        brume_array_push(files, file);
    }
    closedir(listing);
    return true;
}

/* By what stands before and after the number; 0 for files of one sequence. */
static int compare_stems(const numbered_file *a, const numbered_file *b) {
    if (a->place.start != b->place.start)
        return a->place.start < b->place.start ? -1 : 1;
    const int order = strncmp(a->name, b->name, a->place.start);
    return order ? order
                 : strcmp(a->name + a->place.start + a->place.length,
                          b->name + b->place.start + b->place.length);
}

static int compare_files(const void *first, const void *second) {
    const numbered_file *a = first, *b = second;
    const int order = compare_stems(a, b);
    if (order)
        return order;
    return a->number != b->number ? (a->number < b->number ? -1 : 1) : strcmp(a->name, b->name);
}

static size_t longest_run(const file_list *files, const numbered_file **first) {
    size_t longest = 0;
    for (size_t start = 0, end = 0; start < files->count; start = end) {
        while (end < files->count && compare_stems(&files->items[start], &files->items[end]) == 0)
            end++;
        if (end - start > longest) {
            longest = end - start;
            *first = &files->items[start];
        }
    }
    return longest;
}

static void warn_of_gaps(const char *path, const brume_sequence *sequence, const brume_log *log) {
    const int64_t *numbers = sequence->numbers;
    const int64_t missing =
        numbers[sequence->count - 1] - numbers[0] + 1 - (int64_t)sequence->count;
    if (missing == 0)
        return;
    size_t before = 0;
    while (numbers[before + 1] == numbers[before] + 1)
        before++;
    brume_log_print(log, BRUME_LOG_WARNING,
                    "%s: frame %" PRId64 " is missing (%" PRId64
                    " in all); a gap holds the frame before it",
                    path, numbers[before] + 1, missing);
}

static bool choose_sequence(const char *path, const char *folder_prefix, file_list *files,
                            const brume_log *log, brume_sequence *sequence, brume_error *error) {
    qsort(files->items, files->count, sizeof *files->items, compare_files);
    const numbered_file *run = files->items;
    const size_t count = longest_run(files, &run);
    for (size_t i = 1; i < count; i++)
        if (run[i].number == run[i - 1].number)
            return brume_fail(error, BRUME_ERROR_FILE, "%s: both %s and %s are frame %" PRId64,
                              path, run[i - 1].name, run[i].name, run[i].number);
    if (count < files->count)
        brume_log_print(log, BRUME_LOG_NOTE,
                        "%s: taking the longest sequence, which starts with %s, and leaving out "
                        "%zu of %zu files",
                        path, run->name, files->count - count, files->count);
    *sequence = (brume_sequence){brume_allocate(count, sizeof(char *)),
                                 brume_allocate(count, sizeof(int64_t)), count};
    for (size_t i = 0; i < count; i++) {
        sequence->paths[i] = brume_format("%s%s", folder_prefix, run[i].name);
        sequence->numbers[i] = run[i].number;
    }
    warn_of_gaps(path, sequence, log);
    return true;
}

static bool find_in_folder(const char *path, bool is_folder, const char *extension,
                           const brume_log *log, brume_sequence *sequence, brume_error *error) {
    const char *name = brume_path_name(path);
    char *prefix = is_folder && *name ? brume_format("%s/", path)
                                      : brume_format("%.*s", (int)(name - path), path);
    file_list files = {0};
    bool found = false;
    if (!list_files(*prefix ? prefix : ".", is_folder ? match_extension : match_pattern,
                    is_folder ? extension : name, &files))
        brume_error_set(error, BRUME_ERROR_FILE, "%s: %s", path, strerror(errno));
    else if (files.count == 0 && is_folder)
        brume_error_set(error, BRUME_ERROR_FILE,
                        "%s: it is a folder, and has no %s files to play as a sequence", path,
                        extension);
    else if (files.count == 0)
        brume_error_set(error, BRUME_ERROR_FILE, "%s: no file matches the pattern", path);
    else
        found = choose_sequence(path, prefix, &files, log, sequence, error);
    for (size_t i = 0; i < files.count; i++)
        free(files.items[i].name);
    free(files.items);
    free(prefix);
    return found;
}

bool brume_sequence_find(const char *path, const char *extension, const brume_log *log,
                         brume_sequence *sequence, brume_error *error) {
    *sequence = (brume_sequence){0};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && !brume_sequence_is_pattern(path))
        return brume_fail(error, BRUME_ERROR_FILE, "%s: %s", path, strerror(errno));
    if (!exists || S_ISDIR(status.st_mode))
        return find_in_folder(path, exists, extension, log, sequence, error);
    *sequence =
        (brume_sequence){brume_allocate(1, sizeof(char *)), brume_allocate(1, sizeof(int64_t)), 1};
    sequence->paths[0] = brume_format("%s", path);
    return true;
}

void brume_sequence_free(brume_sequence *sequence) {
    for (size_t i = 0; i < sequence->count; i++)
        free(sequence->paths[i]);
    free(sequence->paths);
    free(sequence->numbers);
    *sequence = (brume_sequence){0};
}
