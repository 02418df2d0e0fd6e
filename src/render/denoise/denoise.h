/* The denoiser of indirect light. It works on images of texel.glsl. */
#pragma once

#include "render/shared/frame.h"

/* Advances `history`, which may be null. Its `previous` is history.glsl's `past_light`. */
brume_history_frame brume_advance_light_history(const brume_frame *frame, brume_history *history);

/* `history` is what that returned. `frame_count` says how many frames of this moment will be
 * averaged. */
brume_resource brume_denoise(const brume_frame *frame, brume_resource samples,
                             brume_history_frame history, uint32_t frame_count,
                             float sampled_share);
