/* write_puff PATH
 * Writes a lumpy ball of smoke, about two units wide, as a VDB file. */
#include "support/vdb_writer.h"

#include <math.h>
#include <stdlib.h>

static double puff(brume_dvec3 point) {
    const double lumps = sin(7 * point.x) * sin(6 * point.y) * sin(8 * point.z);
    return fmax(0.85 + 0.15 * lumps - brume_dvec3_length(point), 0);
}

int main(int count, char **words) {
    if (count != 2)
        return EXIT_FAILURE;
    VDB_WRITE(words[1], {.name = "density",
                         .first = {-12, -12, -12},
                         .last = {12, 12, 12},
                         .field = puff,
                         .volume_from_voxel = vdb_voxels_of_size(1.0 / 12)});
    return EXIT_SUCCESS;
}
