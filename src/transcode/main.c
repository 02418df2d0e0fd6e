/* brume-transcode: the only program that links the libraries that read sources. */
#include "store/worker.h"

/* A row is {"NAME", brume_transcode_NAME, brume_NAME_transcoder_version}. */
static const brume_transcoder transcoders[] = {
    {0},
};

int main(int argument_count, char **arguments) {
    return brume_worker_main(argument_count, arguments, transcoders);
}
