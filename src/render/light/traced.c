#include "render/light/traced.h"

/* A lamp keeps its rays until another matters this many times more. Otherwise two that are nearly
 * equal would swap them back and forth, and their shadows would pop. */
static const double holder_advantage = 3;

static double claim_of(const brume_listed_light *light, const brume_traced_lights *before) {
    for (uint32_t i = 0; i < before->count; i++)
        if (before->ids[i] == light->source->id)
            return holder_advantage * light->importance;
    return light->importance;
}

/* BRUME_NONE if no light is left that could use rays. */
static uint32_t find_next(const brume_frame_lights *lights, const brume_traced_lights *before) {
    uint32_t best = BRUME_NONE;
    double best_claim = -1;
    for (uint32_t i = 0; i < lights->counts.in_view; i++) {
        const uint32_t flags = lights->items[i].flags;
        const brume_listed_light *light = &lights->listed[i];
        /* The last test spares most lamps the search among the holders. */
        if (!light->casts_shadows || !(flags >> BRUME_USE_SURFACES & 1) ||
            flags & BRUME_LIGHT_IS_TRACED || holder_advantage * light->importance <= best_claim)
            continue;
        const double claim = claim_of(light, before);
        best = claim > best_claim ? i : best;
        best_claim = fmax(claim, best_claim);
    }
    return best;
}

void brume_choose_traced(brume_frame_lights *lights, uint32_t count, brume_traced_lights *traced) {
    const brume_traced_lights before = *traced;
    traced->count = 0;
    while (traced->count < BRUME_MIN(count, BRUME_MAX_TRACED_LIGHTS)) {
        const uint32_t next = find_next(lights, &before);
        if (next == BRUME_NONE)
            return;
        lights->items[next].flags |= BRUME_LIGHT_IS_TRACED;
        lights->any_traced = true;
        traced->ids[traced->count++] = lights->listed[next].source->id;
    }
}
