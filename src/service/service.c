#include "service/state.h"

#include "base/jobs.h"
#include "service/collector.h"
#include "service/http/server.h"
#include "service/records.h"
#include "service/ticker.h"
#include "service/workers.h"
#include "store/process.h"

#include <sodium.h>

enum {
    /* Rises only if a release that lacks a change would damage what the service holds. */
    LAYOUT_VERSION = 1
};

#define DEFAULT_TO(field, value) ((field) = (field) ? (field) : (value))

static brume_service_desc fill_defaults(brume_service_desc desc) {
    const size_t cores = brume_core_count();
    DEFAULT_TO(desc.s3_region, "us-east-1");
    DEFAULT_TO(desc.copies_bytes, UINT64_C(16) << 30);
    DEFAULT_TO(desc.address, "127.0.0.1");
    DEFAULT_TO(desc.upload_bytes, UINT64_C(2) << 30);
    DEFAULT_TO(desc.connection_count, 2048);
    DEFAULT_TO(desc.queue_length, 10000);
    DEFAULT_TO(desc.keep_seconds, 30 * 24 * 3600);
    DEFAULT_TO(desc.worker_count, BRUME_MIN(BRUME_MAX(cores, 2), 16));
    DEFAULT_TO(desc.transcoder_memory_bytes, brume_process_default_bytes());
    DEFAULT_TO(desc.transcoder_seconds, BRUME_PROCESS_DEFAULT_SECONDS);
    if (desc.token && !desc.token[0])
        desc.token = NULL;
    return desc;
}

static bool check_desc(const brume_service_desc *desc, brume_error *error) {
    if (!desc->nats_url != !desc->s3_url)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "NATS and S3 go together: name both");
    if (desc->s3_url && !(desc->s3_access_key && desc->s3_secret_key))
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "S3 needs the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    return !desc->is_private || desc->token ||
           brume_fail(error, BRUME_ERROR_ARGUMENT, "private reads need a token, in BRUME_TOKEN");
}

static bool open_backends(brume_service *service, brume_error *error) {
    const brume_service_desc *desc = &service->desc;
    if (!brume_disk_open(&service->disk, desc->folder, error))
        return false;
    if (desc->nats_url)
        return brume_nats_catalogue_open(desc->nats_url, &service->catalogue, error) &&
               brume_nats_queue_open(desc->nats_url, &service->queue, error) &&
               brume_s3_shelves_open(&service->disk, desc, &service->shelves, error);
    service->catalogue = brume_folder_catalogue_open(&service->disk);
    service->shelves = brume_folder_shelves_open(&service->disk);
    return brume_folder_queue_open(&service->disk, &service->queue, error);
}

static bool check_layout(brume_service *service, brume_error *error) {
    json_t *ours = json_pack("{s:i}", "version", LAYOUT_VERSION), *stored = NULL;
    const bool succeeded = brume_record_create(service, "layout", ours, &stored, error);
    const json_int_t version = brume_json_integer(stored ? stored : ours, "version");
    json_decref(stored);
    json_decref(ours);
    return succeeded &&
           (version == LAYOUT_VERSION ||
            brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                       "the store has layout %lld, and this release reads only layout %d", version,
                       LAYOUT_VERSION));
}

static bool start_parts(brume_service *service, brume_error *error) {
    const brume_service_desc *desc = &service->desc;
    return open_backends(service, error) && check_layout(service, error) &&
           (desc->has_no_workers || brume_workers_start(service, error)) &&
           (desc->is_worker || brume_collector_start(service, error)) &&
           brume_server_start(service, error);
}

brume_service *brume_service_start(const brume_service_desc *desc, brume_error *error) {
    if (sodium_init() < 0)
        abort();
    const brume_service_desc whole = fill_defaults(*desc);
    if (!check_desc(&whole, error))
        return NULL;
    brume_service *service = brume_allocate(1, sizeof *service);
    service->desc = whole;
    service->memory = brume_record_memory_create();

    /* Threads inherit this. So a closed socket or a file that is too large is only an error. */
    const sigset_t previous = brume_signals_block();
    if (!start_parts(service, error)) {
        brume_service_stop(service);
        service = NULL;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return service;
}

uint16_t brume_service_port(const brume_service *service) {
    return brume_server_port(service->server);
}

void brume_service_stop(brume_service *service) {
    if (!service)
        return;
    brume_server_stop(service->server);
    brume_ticker_stop(service->collector);
    brume_workers_stop(service->workers);
    if (service->queue)
        service->queue->close(service->queue);
    if (service->shelves)
        service->shelves->close(service->shelves);
    if (service->catalogue)
        service->catalogue->close(service->catalogue);
    brume_record_memory_destroy(service->memory);
    brume_disk_close(&service->disk);
    free(service);
}
