/* brume-transcode: the only program that links the libraries that read sources. */
#include "store/worker.h"
#include "transcode/aggregate/transcode_aggregate.h"
#include "transcode/field/transcode_field.h"
#include "transcode/ktx/transcode_ktx.h"
#include "transcode/model/transcode_model.h"
#include "transcode/progressive/transcode_progressive.h"
#include "transcode/sky/transcode_sky.h"
#include "transcode/terrain/transcode_terrain.h"
#include "transcode/texture/transcode_texture.h"
#include "transcode/vdb/transcode_vdb.h"
#include "transcode/volume/transcode_volume.h"

static const brume_transcoder transcoders[] = {
    {"aggregate", brume_transcode_aggregate, brume_aggregate_transcoder_version},
    {"field", brume_transcode_field, brume_field_transcoder_version},
    {"ktx2", brume_transcode_ktx, brume_ktx_transcoder_version},
    {"materials", brume_transcode_materials, brume_ktx_transcoder_version},
    {"model", brume_transcode_model, brume_model_transcoder_version},
    {"model-meshopt", brume_transcode_progressive, brume_progressive_transcoder_version},
    {"sky", brume_transcode_sky, brume_sky_transcoder_version},
    {"terrain", brume_transcode_terrain, brume_terrain_transcoder_version},
    {"texture", brume_transcode_texture, brume_texture_transcoder_version},
    {"vdb", brume_transcode_vdb, brume_vdb_transcoder_version},
    {"volume", brume_transcode_volume, brume_volume_transcoder_version},
    {0},
};

int main(int argument_count, char **arguments) {
    return brume_worker_main(argument_count, arguments, transcoders);
}
