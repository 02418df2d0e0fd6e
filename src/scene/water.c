/* A scene file's water. */
#include "scene/file.h"
#include "sea/settings.h"

enum {
    MOST_KEYS = 64
};

static bool has_known_keys(brume_node water) {
    const char *keys[MOST_KEYS] = {"preset", "coast"};
    for (size_t index = 0; brume_water_rows[index].key; index++)
        keys[2 + index] = brume_water_rows[index].key;
    return brume_node_has_only(water, keys);
}

static void read_row(brume_node water, const brume_water_row *row, brume_water_desc *desc) {
    const brume_node value = brume_node_key(water, row->key);
    if (!value.json)
        return;
    char *words = brume_format("from %g to %g", row->least, row->most);
    const brume_range range = {row->least, row->most, false, words};
    if (row->count == 1)
        *brume_water_values(desc, row) = brume_node_number(value, &range);
    else
        brume_node_vector(value, &range, true, brume_water_values(desc, row));
    desc->literal |= row->literal;
    free(words);
}

static void read_corner(brume_node corner, double place[2]) {
    brume_node_pair(brume_node_require(corner), &brume_any_number, "two numbers, x and z", place);
}

void brume_scene_file_set_water(const brume_scene_file *file, brume_node water) {
    if (!has_known_keys(water))
        return;
    brume_water_desc desc = {.preset =
                                 brume_node_choice(brume_node_key(water, "preset"),
                                                   BRUME_NAMES("ocean", "tropical", "northern_sea",
                                                               "murky_harbour", "lake"))};
    for (const brume_water_row *row = brume_water_rows; row->key; row++)
        read_row(water, row, &desc);
    if (brume_node_key(water, "color").json)
        brume_node_refuse(water, BRUME_NAMES("absorption", "scattering"), "water with a \"color\"");
    if (brume_node_key(water, "shore_color").json)
        brume_node_refuse(water, BRUME_NAMES("shore_absorption", "shore_scattering"),
                          "water with a \"shore_color\"");
    const brume_node coast = brume_node_key(water, "coast");
    if (brume_node_has_only(coast, BRUME_NAMES("min", "max"))) {
        read_corner(brume_node_key(coast, "min"), desc.coast_min);
        read_corner(brume_node_key(coast, "max"), desc.coast_max);
    }
    brume_error cause;
    if (brume_node_ok(water) && !brume_world_set_water(file->world, &desc, &cause))
        brume_node_fail(water, cause.code, "%s", cause.message);
}
