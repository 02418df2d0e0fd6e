#include "world/black_body.h"

#include "base/affine.h"

#include <math.h>

static const double SECOND_RADIATION_CONSTANT_NM_KELVIN = 1.438777e7;

static double lobe(double nm, double center_nm, double left_nm, double right_nm) {
    const double offset = (nm - center_nm) / (nm < center_nm ? left_nm : right_nm);
    return exp(-0.5 * offset * offset);
}

/* Wyman, Sloan and Shirley, "Simple Analytic Approximations to the CIE XYZ Color Matching
 * Functions", 2013. */
static brume_dvec3 observer_xyz(double nm) {
    return (brume_dvec3){{
        1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
            0.065 * lobe(nm, 501.1, 20.4, 26.2),
        0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1),
        1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8),
    }};
}

float brume_color_luminance(brume_vec3 color) {
    return 0.2126f * color.r + 0.7152f * color.g + 0.0722f * color.b;
}

brume_vec3 brume_black_body_color(double kelvin) {
    static const brume_dvec3 rgb_from_xyz[] = {
        {{3.2406, -1.5372, -0.4986}}, {{-0.9689, 1.8758, 0.0415}}, {{0.0557, -0.2040, 1.0570}}};
    brume_dvec3 xyz = {0};
    /* Past 700 nm the fit's tails turn green, and a cool body has most of its light there. */
    for (int nm = 390; nm <= 700; nm += 10) {
        const double radiance =
            pow(nm, -5) / expm1(SECOND_RADIATION_CONSTANT_NM_KELVIN / (nm * fmax(kelvin, 500)));
        xyz = brume_dvec3_add(xyz, brume_dvec3_scale(observer_xyz(nm), radiance));
    }
    brume_vec3 color;
    for (int component = 0; component < 3; component++)
        color.raw[component] =
            (float)fmax(brume_dvec3_dot(rgb_from_xyz[component], xyz) / xyz.y, 0);
    return glms_vec3_divs(color, brume_color_luminance(color));
}
