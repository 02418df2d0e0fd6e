/* Getting many designs' aggregates from the store, which builds those that it lacks. */
#pragma once

#include "export/designs.h"
#include "world/sources.h"

/* Zeroed, it has no levels. */
typedef struct brume_export_aggregate {
    brume_aggregate_table table;
    brume_mesh_data *meshes; /* for each level */
    /* What they point into. It is a copy, since a process may map only so many entries. */
    brume_writer row;
} brume_export_aggregate;

typedef struct brume_export_order {
    const brume_export_design *design;
    uint32_t triangle_count; /* as in brume_aggregate_settings */
    brume_export_aggregate *result;
} brume_export_order;

typedef struct brume_export_supplier {
    brume_store *store;
    const char *label;
    bool keeps_hidden;
} brume_export_supplier;

/* Free the results either way. */
bool brume_export_obtain(const brume_export_supplier *supplier, const brume_export_order *orders,
                         size_t count, brume_error *error);
void brume_export_aggregate_free(brume_export_aggregate *aggregate);
