/* A model's materials in each look. Those that come out equal are one material of the file. */
#pragma once

#include "export/gltf/textures.h"
#include "format/aggregate.h"
#include "format/model.h"

/* How a slot is drawn. */
typedef struct brume_glb_paint {
    uint32_t finish; /* among the palette's */
    brume_vec4 tint; /* what the vertices' colours must be multiplied by */
} brume_glb_paint;

typedef struct brume_glb_finish {
    brume_material_data data;
    uint32_t most_side; /* of its textures */
    const char *name;
    uint32_t material; /* in the file, or BRUME_NONE until a triangle has it */
} brume_glb_finish;

typedef struct brume_glb_palette {
    const brume_model_data *model;
    brume_glb_textures textures;
    brume_glb_paint *paints; /* for each material and look; the finish is BRUME_NONE until needed */
    brume_serials seen;
    BRUME_ARRAY(brume_glb_finish) finishes;
} brume_glb_palette;

brume_glb_palette brume_glb_palette_create(brume_glb *glb, brume_glb_pictures *pictures,
                                           const brume_model_data *model);
void brume_glb_palette_free(brume_glb_palette *palette);

brume_glb_paint brume_glb_palette_paint(brume_glb_palette *palette, uint32_t material,
                                        brume_look look);
/* The file's material for a finish, which is added when it is first asked for. */
uint32_t brume_glb_palette_material(brume_glb_palette *palette, uint32_t finish);
