/* The distribution of positive floats, in bins a sixteenth of an octave wide. */
#pragma once

#define BRUME_HISTOGRAM_BINS 4096

/* A zeroed one is empty. */
typedef struct brume_value_histogram {
    double weights[BRUME_HISTOGRAM_BINS], sums[BRUME_HISTOGRAM_BINS];
} brume_value_histogram;

/* `value` is finite. It is ignored unless it is positive. */
void brume_value_histogram_add(brume_value_histogram *histogram, float value, double weight);

/* The median by weight, or 0. */
float brume_value_histogram_median(const brume_value_histogram *histogram);

/* The median by weight times value, with the few largest values lowered to the next one, or 0. It
 * ignores both a wide faint haze and stray spikes. */
float brume_value_histogram_typical(const brume_value_histogram *histogram);
