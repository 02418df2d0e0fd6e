#include "base/median.h"

#include "base/memory.h"

static int compare_floats(const void *a, const void *b) {
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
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
