#include "scene/json_text.h"

#include <stdlib.h>

static const char spaces[] = " \t\r\n";

static const char *skip_spaces(const char *at) {
    return at + strspn(at, spaces);
}

/* From a quotation mark to the one that closes it. */
static const char *find_closing_quote(const char *at) {
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at;
}

/* A member is an item of a list, or a key with its value. These give null past the last. */
static const char *first_member(const char *value) {
    if (*value != '[' && *value != '{')
        return NULL;
    const char *member = skip_spaces(value + 1);
    return *member == ']' || *member == '}' ? NULL : member;
}

static const char *next_member(const char *at) {
    for (int depth = 0; depth >= 0; at++) {
        if (*at == ',' && depth == 0)
            return skip_spaces(at + 1);
        if (*at == '"')
            at = find_closing_quote(at);
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return NULL;
}

static const char *find_item(const char *list, size_t index) {
    const char *member = *list == '[' ? first_member(list) : NULL;
    for (; member && index > 0; index--)
        member = next_member(member);
    return member;
}

static const char *find_key(const char *object, const char *key, size_t length) {
    const char *member = *object == '{' ? first_member(object) : NULL;
    while (member && (strncmp(member + 1, key, length) != 0 || member[length + 1] != '"'))
        member = next_member(member);
    return member;
}

size_t brume_json_text_line(const char *text, const char *path) {
    const char *value = skip_spaces(text), *place = value;
    while (*path) {
        const bool is_item = *path == '[';
        path += is_item || *path == '.';
        const size_t length = strcspn(path, ".[");
        const char *member =
            is_item ? find_item(value, strtoul(path, NULL, 10)) : find_key(value, path, length);
        if (!member)
            break;
        place = member;
        value = is_item ? member : skip_spaces(skip_spaces(find_closing_quote(member) + 1) + 1);
        path += length;
    }
    return brume_json_text_line_at(text, place);
}

size_t brume_json_text_line_at(const char *text, const char *place) {
    size_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

static bool ends_with(const char *text, size_t length, const char *end) {
    return length >= strlen(end) && memcmp(text + length - strlen(end), end, strlen(end)) == 0;
}

static bool ends_with_spare_comma(const char *text, size_t length) {
    if (!ends_with(text, length, "]") && !ends_with(text, length, "}"))
        return false;
    length--;
    while (length > 0 && strchr(spaces, text[length - 1]))
        length--;
    return ends_with(text, length, ",");
}

const char *brume_json_text_slip(brume_bytes text, size_t read_bytes) {
    const char *letters = text.data;
    const size_t length = BRUME_MIN(read_bytes, text.size);
    if (memchr(letters, 0, BRUME_MIN(text.size, 4)))
        return "it seems to be UTF-16; save it as UTF-8";
    if (ends_with_spare_comma(letters, length))
        return "JSON allows no comma before a closing bracket";
    if (length > 0 && ends_with(letters, length - 1, "\\"))
        return "a backslash must be written twice; in a path, / does as well";
    if (ends_with(letters, length, "/") || ends_with(letters, length, "#"))
        return "JSON has no comments, but any object may have a \"comment\" key";
    if (ends_with(letters, length, "'") || ends_with(letters, length, "“"))
        return "text must be in straight double quotes";
    return NULL;
}
