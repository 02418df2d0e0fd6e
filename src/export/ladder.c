#include "export/ladder.h"

/* One design going on to a coarser level. */
typedef struct descent {
    double error; /* in the model's units */
    uint32_t level, design;
    brume_export_choice choice;
} descent;

typedef BRUME_ARRAY(descent) descent_list;

static int compare_descents(const void *first, const void *second) {
    const descent *a = first, *b = second;
    if (a->error != b->error)
        return a->error < b->error ? -1 : 1;
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    return (a->design > b->design) - (a->design < b->design);
}

static descent_list list_descents(const brume_export_designs *designs,
                                  const brume_export_aggregate *aggregates) {
    descent_list list = {0};
    for (uint32_t index = 0; index < designs->count; index++) {
        const brume_export_design *design = &designs->items[index];
        for (uint32_t level = 1; level < aggregates[index].table.level_count; level++) {
            const brume_export_choice choice =
                brume_export_choose_level(design, &aggregates[index], level);
            brume_array_push(
                &list, (descent){brume_export_choice_error(&choice, design), level, index, choice});
        }
    }
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_descents);
    return list;
}

/* Takes descents for as long as they bring the total nearer to its half, by ratio. */
static uint64_t halve(const descent_list *descents, size_t *next, brume_export_choice *choices,
                      uint64_t total) {
    const double half = (double)total / 2;
    for (const size_t first = *next; *next < descents->count; ++*next) {
        const descent *step = &descents->items[*next];
        const uint64_t after = total - brume_export_choice_triangles(&choices[step->design]) +
                               brume_export_choice_triangles(&step->choice);
        const bool has_fallen = *next > first && (double)total < 1.6 * half;
        if (has_fallen && (double)after * (double)total < half * half)
            break;
        choices[step->design] = step->choice;
        total = after;
    }
    return total;
}

brume_export_levels brume_export_ladder(const brume_export_designs *designs,
                                        const brume_export_aggregate *aggregates) {
    brume_export_choice *choices = brume_allocate(designs->count, sizeof *choices);
    uint64_t total = 0;
    for (size_t index = 0; index < designs->count; index++) {
        const brume_export_design *design = &designs->items[index];
        choices[index] = design->morphing
                             ? brume_export_choose_morphing(design)
                             : brume_export_choose_level(design, &aggregates[index], 0);
        total += brume_export_choice_triangles(&choices[index]);
    }
    const descent_list descents = list_descents(designs, aggregates);
    brume_export_levels levels = {0};
    uint64_t finer_total;
    size_t next = 0;
    do {
        brume_array_push(&levels, brume_duplicate(choices, designs->count, sizeof *choices));
        finer_total = total;
        total = halve(&descents, &next, choices, total);
    } while (5 * total < 4 * finer_total); /* a last level that saves less is not worth a file */
    free(descents.items);
    free(choices);
    return levels;
}
