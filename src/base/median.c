#include "base/median.h"

#include "base/memory.h"

static int compare_floats(const void *a, const void *b) {
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

float brume_quantile(float *values, size_t count, float share) {
    qsort(values, count, sizeof *values, compare_floats);
    return values[(size_t)(share * (float)count)];
}

double brume_median(const float *values, size_t count) {
    if (count == 0)
        return 0;
    float *sorted = brume_duplicate(values, count, sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    const double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2.0;
    free(sorted);
    return median;
}

void brume_recent_add(brume_recent *recent, double value) {
    recent->values[recent->count++ % BRUME_COUNT(recent->values)] = (float)value;
}

double brume_recent_median(const brume_recent *recent) {
    return brume_median(recent->values, BRUME_MIN(recent->count, BRUME_COUNT(recent->values)));
}
