#include "base/text.h"

#include "base/memory.h"

#include <assert.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    COMPARED_LETTERS = 63
};

static int fold(char letter) {
    if (letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool brume_names_match(const char *a, const char *b) {
    for (; fold(*a) == fold(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

/* Levenshtein's distance, with a swap of two neighbours counting as one edit. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, COMPARED_LETTERS), b_length = strnlen(b, COMPARED_LETTERS);
    uint8_t cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1] = {{0}};
    for (size_t i = 0; i <= COMPARED_LETTERS; i++)
        cost[i][0] = cost[0][i] = i;
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            int best = BRUME_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = BRUME_MIN(best, cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                best = BRUME_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

/* A part of a long name ("taps" for "texture_taps") is as near as a slip of one letter. */
static size_t name_distance(const char *word, const char *name) {
    size_t distance = edit_distance(word, name);
    return strlen(word) >= 4 && strcasestr(name, word) ? BRUME_MIN(distance, 1) : distance;
}

const char *brume_nearest_name(const char *word, const char *const *names) {
    assert(names[0]);
    const char *nearest = names[0];
    for (; *names; names++)
        if (name_distance(word, *names) < name_distance(word, nearest))
            nearest = *names;
    return nearest;
}

bool brume_name_find(const char *word, const char *const *names, const char *noun,
                     brume_result code, size_t *index, brume_error *error) {
    for (*index = 0; names[*index]; ++*index)
        if (brume_names_match(word, names[*index]))
            return true;
    return brume_fail(error, code, "unknown %s \"%.200s\"; did you mean \"%s\"?", noun, word,
                      brume_nearest_name(word, names));
}

const char *brume_number_parse(const char *text, double *number) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    char *end;
    *number = strtod_l(text, &end, plain);
    freelocale(plain);
    return end != text && isfinite(*number) ? end : NULL;
}

bool brume_size_parse(const char *text, double *bytes) {
    static const char *const units[][3] = {{"", "B", "B"},
                                           {"K", "KB", "KiB"},
                                           {"M", "MB", "MiB"},
                                           {"G", "GB", "GiB"},
                                           {"T", "TB", "TiB"}};
    double number;
    const char *unit = brume_number_parse(text, &number);
    for (int power = 0; unit && power < (int)BRUME_COUNT(units); power++) {
        *bytes = ceil(ldexp(number, 10 * power));
        for (size_t spelling = 0; spelling < BRUME_COUNT(units[0]); spelling++)
            if (brume_names_match(unit, units[power][spelling]))
                return true;
    }
    return false;
}

void brume_text_print(char *text, size_t size, const char *format, ...) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t hosts = uselocale(plain);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    uselocale(hosts);
    freelocale(plain);
}
