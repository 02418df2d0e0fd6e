/* brume-transcode: the only program that links the libraries that read sources. */
#include "store/worker.h"
#include "transcode/sky/transcode_sky.h"
#include "transcode/texture/transcode_texture.h"

/* A row is {"NAME", brume_transcode_NAME, brume_NAME_transcoder_version}. */
static const brume_transcoder transcoders[] = {
    {"sky", brume_transcode_sky, brume_sky_transcoder_version},
    {"texture", brume_transcode_texture, brume_texture_transcoder_version},
    {0},
};

int main(int argument_count, char **arguments) {
    return brume_worker_main(argument_count, arguments, transcoders);
}
