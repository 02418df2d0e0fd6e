#include "format/value_histogram.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The most weight that may count as stray: in all, and as a share. */
#define STRAY_WEIGHT 32.0
#define STRAY_SHARE (1.0 / 16)

void brume_value_histogram_add(brume_value_histogram *histogram, float value, double weight) {
    if (value <= 0)
        return;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    histogram->weights[bits >> 19] += weight;
    histogram->sums[bits >> 19] += weight * value;
}

static double total(const double *amounts, int bin_count) {
    double sum = 0;
    for (int bin = 0; bin < bin_count; bin++)
        sum += amounts[bin];
    return sum;
}

/* The bin, at most `last`, in which the running sum passes `target`. */
static int bin_passing(const double *amounts, double target, int last) {
    int bin = 0;
    for (double sum = amounts[0]; bin < last && sum <= target; sum += amounts[bin])
        bin++;
    return bin;
}

static float mean_in_bin(const brume_value_histogram *histogram, int bin) {
    return histogram->weights[bin] > 0 ? (float)(histogram->sums[bin] / histogram->weights[bin])
                                       : 0;
}

float brume_value_histogram_median(const brume_value_histogram *histogram) {
    const double weight = total(histogram->weights, BRUME_HISTOGRAM_BINS);
    return mean_in_bin(histogram,
                       bin_passing(histogram->weights, weight / 2, BRUME_HISTOGRAM_BINS - 1));
}

float brume_value_histogram_typical(const brume_value_histogram *histogram) {
    const double weight = total(histogram->weights, BRUME_HISTOGRAM_BINS);
    const double kept = weight - fmin(STRAY_WEIGHT, weight * STRAY_SHARE);
    const int top = bin_passing(histogram->weights, kept, BRUME_HISTOGRAM_BINS - 1);
    const double mass = total(histogram->sums, top) +
                        (weight - total(histogram->weights, top)) * mean_in_bin(histogram, top);
    return mean_in_bin(histogram, bin_passing(histogram->sums, mass / 2, top));
}
