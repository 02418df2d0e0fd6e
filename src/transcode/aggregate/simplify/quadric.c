#include "transcode/aggregate/simplify/quadric.h"

#include "base/affine.h"

/* The pull towards `near`, against the quadric's own stiffness. */
static const double DAMPING = 1e-4;

static brume_dvec3 multiply(const brume_quadric *q, brume_dvec3 p) {
    return (brume_dvec3){{q->xx * p.x + q->xy * p.y + q->xz * p.z,
                          q->xy * p.x + q->yy * p.y + q->yz * p.z,
                          q->xz * p.x + q->yz * p.y + q->zz * p.z}};
}

void brume_quadric_add_sweep(brume_quadric *sum, brume_vec3 a, brume_vec3 b, double weight) {
    const double x = b.x - a.x, y = b.y - a.y, z = b.z - a.z;
    brume_quadric line = {.xx = weight * (y * y + z * z),
                          .yy = weight * (x * x + z * z),
                          .zz = weight * (x * x + y * y),
                          .xy = -weight * x * y,
                          .xz = -weight * x * z,
                          .yz = -weight * y * z};
    const brume_dvec3 pull = multiply(&line, (brume_dvec3){{a.x, a.y, a.z}});
    line.x = -pull.x;
    line.y = -pull.y;
    line.z = -pull.z;
    line.c = pull.x * a.x + pull.y * a.y + pull.z * a.z;
    brume_quadric_add(sum, &line);
}

double brume_quadric_at(const brume_quadric *quadric, brume_vec3 point) {
    const brume_dvec3 pull = multiply(quadric, (brume_dvec3){{point.x, point.y, point.z}});
    const double value = (pull.x + 2 * quadric->x) * point.x + (pull.y + 2 * quadric->y) * point.y +
                         (pull.z + 2 * quadric->z) * point.z + quadric->c;
    return value > 0 ? value : 0;
}

brume_vec3 brume_quadric_minimize(const brume_quadric *quadric, brume_vec3 near) {
    const double damping = DAMPING * (quadric->xx + quadric->yy + quadric->zz);
    const double xx = quadric->xx + damping, yy = quadric->yy + damping, zz = quadric->zz + damping;
    const double xy = quadric->xy, xz = quadric->xz, yz = quadric->yz;
    const brume_quadric adjugate = {.xx = yy * zz - yz * yz,
                                    .xy = xz * yz - xy * zz,
                                    .xz = xy * yz - xz * yy,
                                    .yy = xx * zz - xz * xz,
                                    .yz = xy * xz - xx * yz,
                                    .zz = xx * yy - xy * xy};
    const double determinant = xx * adjugate.xx + xy * adjugate.xy + xz * adjugate.xz;
    if (!(determinant > 0))
        return near;
    brume_dvec3 point = {{near.x, near.y, near.z}};
    /* The second step takes out the damping's bias, so that sharp corners stay where they are. */
    for (int pass = 0; pass < 2; pass++) {
        const brume_dvec3 pull = multiply(quadric, point);
        const brume_dvec3 step = multiply(
            &adjugate,
            (brume_dvec3){{pull.x + quadric->x, pull.y + quadric->y, pull.z + quadric->z}});
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] -= step.raw[axis] / determinant;
    }
    return (brume_vec3){{(float)point.x, (float)point.y, (float)point.z}};
}
