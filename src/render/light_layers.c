#include "render/light_layers.h"

uint32_t brume_expand_light_groups(uint32_t outputs, const brume_snapshot *snapshot) {
    if (!(outputs >> BRUME_RENDER_LIGHT_GROUPS & 1))
        return outputs;
    for (uint32_t group = 0; group < BRUME_MAX_LIGHT_GROUPS; group++)
        if (snapshot->light_group_names[group])
            outputs |= 1U << (BRUME_RENDER_LIGHT_GROUPS + group);
    return outputs;
}

brume_muting brume_muting_for(brume_render_output light_layer) {
    if (light_layer == BRUME_RENDER_EMISSION)
        return (brume_muting){.lights = UINT32_MAX};
    const uint32_t others = ~(1U << (light_layer - BRUME_RENDER_LIGHT_GROUPS));
    return (brume_muting){.emitters = others, .lights = others};
}

void brume_mute_lights(brume_frame *frame, brume_frame_lights *lights, brume_sky_state *sky,
                       uint32_t groups) {
    if (!groups)
        return;
    for (uint32_t i = 0; i < lights->counts.all; i++)
        if (groups >> lights->listed[i].source->light_group & 1)
            lights->items[i].intensity = glms_vec3_zero();
    brume_upload_lights(frame, lights);
    if (groups >> frame->snapshot->sky.light_group & 1)
        sky->constants.nits_per_unit = glms_vec3_zero();
}
