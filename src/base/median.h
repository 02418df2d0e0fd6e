#pragma once

#include <stddef.h>

/* 0 if there are no values. */
double brume_median(const float *values, size_t count);
