/* Materials that a program describes. Those of a model stay in its data. */
#pragma once

#include "world/resource.h"
#include "world/slim/describe.h"

typedef struct brume_material_object {
    brume_object object;
    brume_material_data data;                           /* without its textures */
    brume_texture_resource *textures[BRUME_SLOT_COUNT]; /* by slot; may be null */
    brume_descriptor_slot described;                    /* as groups last saw it */
    brume_hash occluding; /* all that distance fields last saw of it */

    /* Its place in the snapshot of that structure revision. */
    uint32_t staged_revision, index;
    uint32_t first_slot, slot_count; /* a run of slots that all name it */
} brume_material_object;

/* That of a zeroed descriptor. The caller releases it. */
brume_material_object *brume_material_create_default(brume_world *world);
/* With those of its textures that are ready. */
brume_bound_material brume_material_bind(const brume_material_object *material);
