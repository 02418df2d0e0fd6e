/* Surfaces that repeat, for u and v from 0 to 1. They are nearly grey: vertex colours tint them. */
#pragma once

typedef struct demo_texel {
    float shade;    /* from 0 to 1, as the eye sees it */
    float warmth;   /* from -1 for bluish to 1 for reddish */
    float height_m; /* of its relief */
    float stain;    /* from 0 to 1: rust, moss or whatever else its finish gathers */
    float polish;   /* from 0 to 1, where it is wet or worn smooth */
} demo_texel;

typedef demo_texel demo_pattern(float u, float v);

demo_pattern demo_worn_paint, demo_plaster, demo_bricks, demo_ashlar, demo_cobbles, demo_roof_tiles,
    demo_planks, demo_curtains, demo_heath, demo_crags, demo_leaves, demo_canvas;
