/* Scenes and measures that the tests of indirect light share. */
#pragma once

#include "render/stage.h"

/* A frame has at least 4,096 paths, so only a larger picture than that reads the cache. */
enum {
    FEWEST_PATHS = 4096,
    CACHED_SIDE = 128,
    CACHED_PIXELS = CACHED_SIDE * CACHED_SIDE,
    METHOD_COUNT = 3
};

extern const char *const methods[METHOD_COUNT];

/* "reference", "path" or "orca". The last gets CACHED_SIDE pixels a side, and the others SIDE. */
void use_method(const char *method);
/* A still by that method, with as many samples over all its pixels as any other. */
brume_picture shoot_by(const char *method);

#define WALL(...) MATTE(.double_sided = true, __VA_ARGS__)
#define GREY_WALL(albedo) WALL(.color = {albedo, albedo, albedo})
#define MIRROR() MATERIAL(.metallic = 1, .literal = BRUME_FIELD_ROUGHNESS)

/* A closed cube from -2 to 2, with a camera inside that looks along -Z. */
void add_room(brume_material material);
/* It lights only the end of the room where that camera is, so all that the camera sees is indirect.
 */
brume_light add_hidden_lamp(double candela);
void set_hidden_lamp(brume_light lamp, double red_candela, double green_candela);
/* Slabs around that cube, on open ground in sun and sky. Returns the nits of the ground. */
double add_sealed_room(double thickness_m);

double mean_of_channel(brume_picture picture, int channel);
/* Of the square of pixels with that top left corner. */
double block_red(brume_picture picture, uint32_t x, uint32_t y, uint32_t side);
double greatest_red(brume_picture picture);
/* Draws that many real-time frames, and returns the last. */
brume_picture play(int frame_count);
brume_stats latest_stats(void);

int run_furnace_tests(void);
int run_leak_tests(void);
int run_change_tests(void);
int run_mirror_tests(void);
int run_budget_tests(void);
int run_probe_tests(void);
int run_option_tests(void);
int run_source_tests(void);
int run_bay_tests(void);
int run_indirect_accident_tests(void);
