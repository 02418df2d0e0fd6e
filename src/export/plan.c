#include "export/plan.h"

#include "export/shares.h"

typedef BRUME_ARRAY(brume_export_order) order_list;

/* Frees the list. */
static bool place_orders(const brume_export_supplier *supplier, order_list orders,
                         brume_error *error) {
    const bool obtained = brume_export_obtain(supplier, orders.items, orders.count, error);
    free(orders.items);
    return obtained;
}

static bool obtain_stock(const brume_export_designs *designs, const brume_export_supplier *supplier,
                         brume_export_plan *plan, brume_error *error) {
    order_list orders = {0};
    for (size_t index = 0; index < designs->count; index++)
        if (designs->items[index].triangle_count > 0)
            brume_array_push(&orders,
                             (brume_export_order){&designs->items[index], 0, &plan->stock[index]});
    return place_orders(supplier, orders, error);
}

/* The level that is just what would be made to measure, or BRUME_NONE. */
static uint32_t find_in_stock(const brume_aggregate_table *table, uint32_t triangle_count) {
    for (uint32_t level = 0; level < table->level_count; level++)
        if (table->levels[level].triangle_count == triangle_count &&
            table->levels[level].look == BRUME_LOOK_FULL)
            return level;
    return BRUME_NONE;
}

static brume_export_choice choose_share(const brume_export_plan *plan, size_t index,
                                        const brume_export_design *design,
                                        const brume_export_share *share) {
    if (share->keeps_morphs)
        return brume_export_choose_morphing(design);
    if (share->copy_count == 0)
        return (brume_export_choice){0};
    const uint32_t level = find_in_stock(&plan->stock[index].table, share->triangle_count);
    brume_export_choice choice =
        level == BRUME_NONE ? brume_export_choose_level(design, &plan->tailored[index], 0)
                            : brume_export_choose_level(design, &plan->stock[index], level);
    choice.copy_count = share->copy_count;
    return choice;
}

static bool tailor(const brume_export_designs *designs, const brume_export_supplier *supplier,
                   const brume_export_share *shares, brume_export_plan *plan, brume_error *error) {
    order_list orders = {0};
    for (size_t index = 0; index < designs->count; index++) {
        const brume_export_share *share = &shares[index];
        if (share->copy_count > 0 && !share->keeps_morphs &&
            find_in_stock(&plan->stock[index].table, share->triangle_count) == BRUME_NONE)
            brume_array_push(&orders,
                             (brume_export_order){&designs->items[index], share->triangle_count,
                                                  &plan->tailored[index]});
    }
    if (!place_orders(supplier, orders, error))
        return false;
    brume_export_choice *choices = brume_allocate(designs->count, sizeof *choices);
    for (size_t index = 0; index < designs->count; index++)
        choices[index] = choose_share(plan, index, &designs->items[index], &shares[index]);
    brume_array_push(&plan->levels, choices);
    return true;
}

bool brume_export_plan_make(const brume_export_designs *designs,
                            const brume_export_supplier *supplier, uint64_t triangle_count,
                            brume_export_plan *plan, brume_error *error) {
    *plan = (brume_export_plan){.stock = brume_allocate(designs->count, sizeof *plan->stock),
                                .tailored = brume_allocate(designs->count, sizeof *plan->tailored),
                                .design_count = designs->count};
    const bool needs_stock = triangle_count == 0 || designs->count > 1;
    if (needs_stock && !obtain_stock(designs, supplier, plan, error))
        return false;
    if (triangle_count == 0) {
        plan->levels = brume_export_ladder(designs, plan->stock);
        return true;
    }
    brume_export_share *shares = brume_export_share_out(designs, plan->stock, triangle_count);
    const bool is_made = tailor(designs, supplier, shares, plan, error);
    free(shares);
    return is_made;
}

void brume_export_plan_free(brume_export_plan *plan) {
    for (size_t index = 0; index < plan->design_count; index++) {
        brume_export_aggregate_free(&plan->stock[index]);
        brume_export_aggregate_free(&plan->tailored[index]);
    }
    for (size_t level = 0; level < plan->levels.count; level++)
        free(plan->levels.items[level]);
    free(plan->levels.items);
    free(plan->stock);
    free(plan->tailored);
}
