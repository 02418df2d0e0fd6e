/* How large a picture the device can draw in the time that a frame has. */
#pragma once

#include <stdint.h>

typedef struct viewer_pace {
    double target_ms;
    double pixel_count; /* that fit in it; infinite until a frame has been too slow */
} viewer_pace;

/* The share of the full width and height to draw, up to 1. */
double viewer_pace_scale(const viewer_pace *pace, uint32_t width, uint32_t height);
/* Learns from frames of that many pixels. Small misses change nothing, since a new size costs the
 * picture its history. */
void viewer_pace_learn(viewer_pace *pace, double pixel_count, double frame_ms);
