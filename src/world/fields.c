#include "world/fields.h"

bool brume_field_is_zero(const double *values, size_t count) {
    for (size_t index = 0; index < count; index++)
        if (values[index] != 0)
            return false;
    return true;
}

void brume_field_default(double *values, size_t count, bool literal, double fallback) {
    if (literal || !brume_field_is_zero(values, count))
        return;
    for (size_t index = 0; index < count; index++)
        values[index] = fallback;
}

bool brume_fields_check(const brume_field_range *ranges, size_t count, brume_error *error) {
    for (const brume_field_range *range = ranges; range < ranges + count; range++)
        for (size_t index = 0; index < range->count; index++) {
            const double value = range->values[index];
            if (!(value >= range->min && value <= range->max))
                return brume_fail(error, BRUME_ERROR_ARGUMENT,
                                  "%s is %g, but must be from %g to %g", range->name, value,
                                  range->min, range->max);
        }
    return true;
}

bool brume_choice_check(const char *name, int value, int last, brume_error *error) {
    if (value < 0 || value > last)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "%s has the unknown value %d", name, value);
    return true;
}
