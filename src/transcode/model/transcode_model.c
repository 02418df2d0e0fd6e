#include "transcode/model/transcode_model.h"

#include "base/file.h"
#include "image/image.h"
#include "import/assimp/assimp.h"
#include "import/gltf/draco.h"
#include "import/gltf/gltf.h"

#include <assimp/version.h>
#include <meshoptimizer.h>
#include <stdio.h>

enum {
    FORMAT_VERSION = 3
};

bool brume_model_file_read(brume_import *import, brume_error *error) {
    const char *path = import->job->paths[0];
    brume_writer contents = {0};
    if (!brume_file_read(path, BRUME_IMPORT_MAX_FILE_BYTES, &contents, error))
        return false;
    const brume_bytes file = {brume_import_keep(import, contents.items), contents.count};
    if (file.size == 0)
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the file is empty");
    if (brume_assimp_reads(path))
        return brume_assimp_import(import, file, error);
    if (!brume_gltf_reads(path, file))
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "not a model that Brume reads: glTF, GLB, OBJ, FBX, PLY or STL");
    return brume_gltf_import(import, file, error);
}

bool brume_model_file_encode(const brume_transcode_job *job, brume_writer *form,
                             brume_error *error) {
    brume_import import = {.job = job};
    const bool succeeded =
        brume_model_file_read(&import, error) && brume_import_finish(&import, error);
    if (succeeded)
        brume_model_encode(&import.model, form);
    brume_import_free(&import);
    return succeeded;
}

bool brume_transcode_model(const brume_transcode_job *job, brume_error *error) {
    brume_writer form = {0};
    const bool succeeded = brume_model_file_encode(job, &form, error) &&
                           job->write(job->user, brume_writer_bytes(&form), error);
    free(form.items);
    return succeeded;
}

const char *brume_model_transcoder_version(void) {
    static char version[256];
    snprintf(version, sizeof version, "%d, meshoptimizer %d, Draco %s, Assimp %u.%u.%u, %s",
             FORMAT_VERSION, MESHOPTIMIZER_VERSION, brume_draco_version(), aiGetVersionMajor(),
             aiGetVersionMinor(), aiGetVersionPatch(), brume_image_decoder_versions());
    return version;
}
