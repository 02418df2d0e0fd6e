#include "rooms.h"

#include <string.h>

const char *const methods[METHOD_COUNT] = {"reference", "path", "orca"};

void use_method(const char *method) {
    const bool is_reference = strcmp(method, "reference") == 0;
    set_option("reference", is_reference ? "true" : "false");
    set_option("gi", is_reference ? "path" : method);
    set_option("size", strcmp(method, "orca") == 0 ? "128x128" : "32x32");
}

brume_picture shoot_by(const char *method) {
    use_method(method);
    return shoot_anew(strcmp(method, "orca") == 0 ? 2 : 32);
}

void add_room(brume_material material) {
    BOX(material, .scale = {2, 2, 2});
    LOOK(.position = {0, 0, 1}, .target = {0, 0, -2}, .fov = 90);
}

static brume_light_desc hidden_lamp(double red_candela, double green_candela) {
    return *SIZED(light_desc, .kind = BRUME_LIGHT_SPOT, .position = {0, 0, 0.5},
                  .direction = {0, 0, 1}, .inner_angle = 75, .outer_angle = 88, .range_m = 100,
                  .intensity = 1, .literal = BRUME_FIELD_COLOR,
                  .color = {red_candela, green_candela});
}

brume_light add_hidden_lamp(double candela) {
    const brume_light_desc desc = hidden_lamp(candela, candela);
    return (brume_light){add_light(&desc)};
}

void set_hidden_lamp(brume_light lamp, double red_candela, double green_candela) {
    const brume_light_desc desc = hidden_lamp(red_candela, green_candela);
    MUST(brume_light_update(context, lamp, &desc));
}

double add_sealed_room(double thickness_m) {
    const double albedo = 0.8, sky_nits = 3000, sun_lux = 1e5, outer_m = 2 + thickness_m;
    const brume_material plaster = MATTE(.color = {albedo, albedo, albedo});
    for (int wall = 0; wall < 6; wall++) {
        brume_transform slab = {.scale = {outer_m, outer_m, outer_m}};
        slab.scale[wall / 2] = thickness_m / 2;
        slab.position[wall / 2] = (wall % 2 ? -1 : 1) * (2 + thickness_m / 2);
        add_box(plaster, slab);
    }
    SQUARE(plaster, .position = {0, -outer_m}, .rotation = {-90}, .scale = {30, 30, 30});
    set_sky(sky_nits);
    SUN(sun_lux, 1, -2, 2);
    return albedo * (sky_nits + sun_lux * 2 / 3 / M_PI);
}

double mean_of_channel(brume_picture picture, int channel) {
    picture.linear += channel;
    return mean_red(picture);
}

double block_red(brume_picture picture, uint32_t x, uint32_t y, uint32_t side) {
    double sum = 0;
    for (size_t row = y; row < y + side; row++)
        for (size_t column = x; column < x + side; column++)
            sum += picture.linear[4 * (row * picture.width + column)];
    return sum / (side * side);
}

double greatest_red(brume_picture picture) {
    double greatest = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        greatest = fmax(greatest, picture.linear[4 * i]);
    return greatest;
}

brume_picture play(int frame_count) {
    for (int frame = 1; frame < frame_count; frame++)
        shoot(0);
    return shoot(0);
}

brume_stats latest_stats(void) {
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    return *stats;
}
