/* A model as compressed pieces, from coarse to fine: the form `model-meshopt` of docs/formats.md.
 */
#pragma once

#include "base/bytes.h"

enum {
    BRUME_PROGRESSIVE_MAX_PIECES = 8
};

/* Appends the form of format/model.h to an empty writer. From all the pieces it is the very model
 * that was encoded. From fewer it has the same nodes, skins, animations, materials and names, with
 * coarser meshes and textures and an address of its own. The bytes need not be trusted or aligned,
 * but must be the first pieces, each of them whole. A failure leaves the writer empty. */
bool brume_progressive_decode(brume_bytes pieces, brume_writer *model, brume_error *error);
