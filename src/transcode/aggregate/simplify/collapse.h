/* Carries out a collapse. */
#pragma once

#include "transcode/aggregate/simplify/cost.h"

/* Gives the vertex that is left. Only the costs of the edges around it change much. */
uint32_t brume_apply_collapse(brume_simplifier *simplifier, const brume_collapse *collapse);
