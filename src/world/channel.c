#include "world/channel.h"

#include "world/track.h"
#include "world/transform.h"

#include <math.h>

/* The last key that is not after `seconds`, or the first. They are compared as floats, so that a
 * key written as 0.1 starts at the time 0.1. */
static uint32_t find_key(const float *times, uint32_t count, float seconds) {
    uint32_t first = 0;
    for (uint32_t half = count / 2; count > 1; count -= half, half = count / 2)
        if (times[first + half] <= seconds)
            first += half;
    return first;
}

static void widen(const float *value, uint32_t width, double *values) {
    for (uint32_t index = 0; index < width; index++)
        values[index] = value[index];
}

static void interpolate_spherically(const float *from_key, const float *to_key, double t,
                                    double values[4]) {
    double from[4], to[4], cosine = 0;
    widen(from_key, 4, from);
    widen(to_key, 4, to);
    brume_quaternion_normalize(from);
    brume_quaternion_normalize(to);
    for (int index = 0; index < 4; index++)
        cosine += from[index] * to[index];
    const double angle = acos(fmin(fabs(cosine), 1));
    /* The sines' ratios tend to these as the angle vanishes; the caller normalises. */
    const double from_weight = angle > 1e-6 ? sin(angle * (1 - t)) : 1 - t;
    const double to_weight = copysign(angle > 1e-6 ? sin(angle * t) : t, cosine);
    for (int index = 0; index < 4; index++)
        values[index] = from_weight * from[index] + to_weight * to[index];
}

/* `from` is a key's value. Its out-tangent follows, then the next key's in-tangent and value. */
static void interpolate_cubically(const float *from, uint32_t width, brume_hermite weights,
                                  double *values) {
    for (uint32_t index = 0; index < width; index++)
        values[index] = weights.from * from[index] + weights.from_slope * from[width + index] +
                        weights.to_slope * from[2 * width + index] +
                        weights.to * from[3 * width + index];
}

void brume_channel_sample(const brume_model_data *model, const brume_model_channel *channel,
                          double seconds, double *values) {
    const float *times = model->key_floats + channel->first_time;
    const uint32_t width = channel->width;
    const uint32_t key = find_key(times, channel->key_count, (float)seconds);
    const bool cubic = channel->interpolation == BRUME_INTERPOLATION_CUBIC;
    const bool rotation = channel->path == BRUME_CHANNEL_ROTATION;
    const float *from =
        model->key_floats + channel->first_value + (size_t)width * (cubic ? 3 * key + 1 : key);

    if (channel->interpolation == BRUME_INTERPOLATION_STEP || key + 1 == channel->key_count ||
        (float)seconds <= times[key]) {
        widen(from, width, values);
    } else {
        const double span = (double)times[key + 1] - times[key];
        const double t = (seconds - times[key]) / span;
        if (cubic)
            interpolate_cubically(from, width, brume_hermite_weights(t, span), values);
        else if (rotation)
            interpolate_spherically(from, from + width, t, values);
        else
            for (uint32_t index = 0; index < width; index++)
                values[index] = from[index] + t * ((double)from[width + index] - from[index]);
    }
    if (rotation)
        brume_quaternion_normalize(values);
}
