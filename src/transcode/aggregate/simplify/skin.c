#include "transcode/aggregate/simplify/skin.h"

#include "transcode/shared/sequence.h"

static brume_vec3 random_direction(uint32_t seed) {
    const brume_vec3 point = glms_vec3(brume_sequence_point(seed, 1));
    return brume_direction_of(glms_vec3_subs(point, 0.5F));
}

brume_vec3 brume_skin_displace(const brume_skin *skin, brume_vec3 point) {
    /* A bone's pivot is not known, and the origin may be far from it. Its small turn about the
     * origin then acts as a shift of a likely size, and the shift covers a pivot near the origin.
     */
    const float turn_radians = 0.25F, shift = 0.05F;
    brume_vec3 sum = glms_vec3_zero();
    for (int i = 0; i < BRUME_MAX_INFLUENCES && skin->weights[i] > 0; i++) {
        const brume_vec3 turned = glms_vec3_cross(random_direction(2 * skin->bones[i]), point);
        sum = glms_vec3_muladds(turned, turn_radians * skin->weights[i], sum);
        sum = glms_vec3_muladds(random_direction(2 * skin->bones[i] + 1), shift * skin->weights[i],
                                sum);
    }
    return sum;
}

typedef struct influence_list {
    uint16_t bones[2 * BRUME_MAX_INFLUENCES];
    float weights[2 * BRUME_MAX_INFLUENCES];
    int count;
} influence_list;

static void add_influences(influence_list *list, const brume_skin *skin, float share) {
    for (int i = 0; i < BRUME_MAX_INFLUENCES && skin->weights[i] > 0; i++) {
        int place = 0;
        while (place < list->count && list->bones[place] != skin->bones[i])
            place++;
        list->count = BRUME_MAX(list->count, place + 1);
        list->bones[place] = skin->bones[i];
        list->weights[place] += share * skin->weights[i];
    }
}

brume_skin brume_skin_blend(const brume_skin *a, const brume_skin *b, float share) {
    influence_list list = {0};
    add_influences(&list, a, 1 - share);
    add_influences(&list, b, share);
    const int most = a->weights[4] > 0 || b->weights[4] > 0 ? BRUME_MAX_INFLUENCES : 4;
    brume_skin blend = {0};
    float sum = 0;
    for (int i = 0; i < most; i++) {
        int heaviest = 0;
        for (int place = 1; place < list.count; place++)
            heaviest = list.weights[place] > list.weights[heaviest] ? place : heaviest;
        blend.bones[i] = list.bones[heaviest];
        sum += blend.weights[i] = list.weights[heaviest];
        list.weights[heaviest] = 0;
    }
    for (int i = 0; i < most && sum > 0; i++)
        blend.weights[i] /= sum;
    return blend;
}
