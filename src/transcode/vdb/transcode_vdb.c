#include "transcode/vdb/transcode_vdb.h"

#include "format/dense_frame.h"
#include "transcode/vdb/encode.h"

bool brume_transcode_vdb(const brume_transcode_job *job, brume_error *error) {
    brume_reader reader = {.bytes = job->input};
    const brume_dense_frame_header *header = brume_read_exactly(&reader, sizeof *header, 1);
    const size_t count =
        header ? (size_t)header->counts.x * header->counts.y * header->counts.z : 0;
    const float *voxels =
        brume_read_exactly(&reader, sizeof *voxels, count * BRUME_DENSE_FRAME_FLOATS);
    if (!header || !voxels)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the frame is damaged");
    const brume_vdb_channel channels[] = {{"density", voxels, 1},
                                          {"velocity", voxels + 3 * count, 3},
                                          {"temperature", voxels + count, 1},
                                          {"flame", voxels + 2 * count, 1}};
    const brume_vdb_contents contents = {header->counts.raw, header->volume_from_voxel.rows,
                                         channels, header->burns ? 4 : 2};
    size_t size = 0;
    char *file = brume_vdb_encode(&contents, &size);
    const bool written = file ? job->write(job->user, (brume_bytes){file, size}, error)
                              : brume_fail(error, BRUME_ERROR_LIMIT, "OpenVDB ran out of memory");
    free(file);
    return written;
}

const char *brume_vdb_transcoder_version(void) {
    return "1";
}
