#include "fuzz/mutate.h"

#include "support/support.h"

#include <float.h>
#include <jansson.h>
#include <math.h>

static size_t pick(uint64_t *random, size_t count) {
    return (size_t)(random_unit(random) * (double)count);
}

#define PICK(random, array) (array)[pick(random, BRUME_COUNT(array))]

static const double awkward_numbers[] = {0,      1,      -1,      2,      3,      4,      7,
                                         0.5,    255,    256,     65535,  65536,  1e-7,   1e-30,
                                         1e-45,  1e-310, 0x1p24,  0x1p31, 0x1p32, 1e15,   -1e15,
                                         0x1p63, 1e30,   FLT_MAX, 1e300,  -1e300, DBL_MAX};

static void overwrite(brume_writer *input, brume_bytes value, uint64_t *random) {
    if (input->count < value.size)
        return;
    /* Some forms align their fields, and some do not. */
    const size_t step = pick(random, 2) ? value.size : 1;
    memcpy(input->items + pick(random, (input->count - value.size) / step + 1) * step, value.data,
           value.size);
}

static void mutate_bytes(brume_writer *input, uint64_t *random) {
    static const uint32_t words[] = {0, 1, 2, 255, 1 << 16, 1 << 24, INT32_MAX, 1u << 31, ~0u};
    static const float floats[] = {-1, 1e-45F, 1e30F, -FLT_MAX, FLT_MAX, INFINITY, NAN};
    const size_t kind = pick(random, 16);
    if (kind == 0)
        input->count = pick(random, input->count);
    else if (kind < 4)
        overwrite(input, (brume_bytes){&PICK(random, words), sizeof *words}, random);
    else if (kind < 6)
        overwrite(input, (brume_bytes){&PICK(random, floats), sizeof *floats}, random);
    else if (kind < 8)
        overwrite(input, (brume_bytes){&PICK(random, awkward_numbers), sizeof(double)}, random);
    else if (input->count)
        input->items[pick(random, input->count)] ^= 1 << pick(random, 8);
}

typedef struct json_place {
    json_t *parent, *value;
    const char *key; /* null in an array */
    size_t index;
} json_place;

typedef BRUME_ARRAY(json_place) json_places;

static void list_places(json_t *parent, json_places *places) {
    json_place place = {.parent = parent};
    json_array_foreach(parent, place.index, place.value) {
        brume_array_push(places, place);
        list_places(place.value, places);
    }
    json_object_foreach(parent, place.key, place.value) {
        brume_array_push(places, place);
        list_places(place.value, places);
    }
}

static json_t *make_number(double number) {
    return fabs(number) < 0x1p53 && number == floor(number) ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

/* Mostly of the same type, since another is refused at once. */
static json_t *replacement_for(const json_t *value, const json_places *places, uint64_t *random) {
    const bool keeps_type = pick(random, 8) > 0;
    if (keeps_type && json_is_number(value))
        return make_number(PICK(random, awkward_numbers));
    if (keeps_type && json_is_boolean(value))
        return json_boolean(json_is_false(value));
    const json_t *other;
    do
        other = places->items[pick(random, places->count)].value;
    while (keeps_type && json_typeof(other) != json_typeof(value));
    return json_deep_copy(other);
}

static void mutate_value(const json_places *places, uint64_t *random) {
    const json_place place = places->items[pick(random, places->count)];
    const json_place other = places->items[pick(random, places->count)];
    const size_t kind = pick(random, 8);
    if (kind == 0 && place.key)
        json_object_del(place.parent, place.key);
    else if (kind == 0)
        json_array_remove(place.parent, place.index);
    else if (kind == 1 && !place.key)
        json_array_append_new(place.parent, json_deep_copy(place.value));
    else if (kind == 1 && other.key)
        json_object_set_new(place.parent, other.key, json_deep_copy(other.value));
    else if (place.key)
        json_object_set_new(place.parent, place.key, replacement_for(place.value, places, random));
    else
        json_array_set_new(place.parent, place.index, replacement_for(place.value, places, random));
}

static bool mutate_json_at(brume_writer *input, size_t start, uint64_t *random) {
    json_error_t end;
    json_t *root = json_loadb((const char *)input->items + start, input->count - start,
                              JSON_DISABLE_EOF_CHECK, &end);
    json_places places = {0};
    list_places(root, &places);
    if (places.count) {
        mutate_value(&places, random);
        char *text = json_dumps(root, JSON_COMPACT);
        const size_t rest = start + (size_t)end.position;
        brume_writer changed = {0};
        brume_write_bytes(&changed, input->items, start);
        brume_write_bytes(&changed, text, strlen(text));
        brume_write_bytes(&changed, input->items + rest, input->count - rest);
        free(text);
        free(input->items);
        *input = changed;
    }
    json_decref(root);
    free(places.items);
    return places.count > 0;
}

void fuzz_mutate(brume_writer *input, uint64_t *random) {
    size_t start = 0, found_count = 0;
    for (size_t offset = 0; offset < input->count; offset++)
        if (input->items[offset] == '{' && (offset == 0 || input->items[offset - 1] == '\n') &&
            pick(random, ++found_count) == 0)
            start = offset;
    if (found_count == 0 || pick(random, 8) == 0 || !mutate_json_at(input, start, random))
        mutate_bytes(input, random);
}
