#pragma once

#include <stddef.h>

/* Sorts the values, and gives the one that `share` of them lie before. The share is under 1. */
float brume_quantile(float *values, size_t count, float share);

/* 0 if there are no values. */
double brume_median(const float *values, size_t count);

/* The latest measurements of something. Zeroed, it is empty. */
typedef struct brume_recent {
    float values[1024];
    size_t count; /* of all that were ever added */
} brume_recent;

void brume_recent_add(brume_recent *recent, double value);
double brume_recent_median(const brume_recent *recent);
