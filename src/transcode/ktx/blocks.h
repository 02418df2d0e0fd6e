/* A mip as rows of blocks, chosen with an eye on how well zstd will compress them. */
#pragma once

#include "format/texture_mips.h"
#include "transcode/ktx/codec.h"

/* With `rdo` above 0, a block may repeat all or half of a recent one, if the bits that this saves
 * are worth more than the error that it adds. The caller frees the result. */
brume_writer brume_blocks_encode(const brume_codec *codec, const brume_mip *mip, double rdo);
