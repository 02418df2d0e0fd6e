/* The shape of dispatches, for C and GLSL. */
#ifndef BRUME_DISPATCH_H
#define BRUME_DISPATCH_H

/* Vulkan promises only 65,535 groups along an axis, so a long run of groups is folded into rows. */
#define BRUME_GROUPS_PER_ROW 4096u

/* A group of 64 threads covers a square of pixels with this side. */
#define BRUME_GROUP_SIDE 8u

#endif
