/* brume serve and brume work: the content service, whole or its workers alone. */
#include "base/hash.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/hosting.h"
#include "cli/network.h"
#include "service/service.h"

#include <sodium.h>
#include <stdio.h>
#include <sys/resource.h>

enum {
    DEFAULT_PORT = 8420,
    SECONDS_PER_DAY = 24 * 3600
};

static uint64_t option_bytes(cli_state *cli, const char *name) {
    double bytes;
    return brume_size_parse(cli_option_text(cli, name), &bytes) ? (uint64_t)bytes : 0;
}

static bool read_numbers(cli_state *cli, const cli_arguments *arguments, brume_service_desc *desc) {
    double port = desc->is_worker ? 0 : DEFAULT_PORT, workers = -1, upload = 0, rate = 0,
           connections = 0, queue = 0, keep_days = 0;
    if (!cli_arguments_number(cli, arguments, "port", 0, UINT16_MAX, &port) ||
        !cli_arguments_number(cli, arguments, "workers", desc->is_worker, 1024, &workers) ||
        !cli_arguments_number(cli, arguments, "max-upload", 1, 0x1p50, &upload) ||
        !cli_arguments_number(cli, arguments, "max-rate", 1, 1e9, &rate) ||
        !cli_arguments_number(cli, arguments, "max-connections", 1, 1e6, &connections) ||
        !cli_arguments_number(cli, arguments, "max-queue", 1, 1e9, &queue) ||
        !cli_arguments_number(cli, arguments, "keep-days", 1e-5, 1e6, &keep_days))
        return false;
    desc->port = (uint16_t)port;
    desc->has_no_workers = workers == 0 || (workers < 0 && desc->nats_url && !desc->is_worker);
    desc->worker_count = workers > 0 ? (uint32_t)workers : 0;
    desc->upload_bytes = (uint64_t)upload;
    desc->requests_per_second = (uint32_t)rate;
    desc->connection_count = (uint32_t)connections;
    desc->queue_length = (uint32_t)queue;
    desc->keep_seconds = keep_days * SECONDS_PER_DAY;
    return true;
}

static bool describe(cli_state *cli, const cli_arguments *arguments, brume_service_desc *desc) {
    desc->folder = cli_arguments_flag(arguments, "store");
    desc->nats_url = cli_arguments_flag(arguments, "nats");
    desc->s3_url = cli_arguments_flag(arguments, "s3");
    desc->s3_access_key = getenv("AWS_ACCESS_KEY_ID");
    desc->s3_secret_key = getenv("AWS_SECRET_ACCESS_KEY");
    desc->s3_session_token = getenv("AWS_SESSION_TOKEN");
    desc->s3_region = getenv("AWS_REGION");
    desc->address = cli_arguments_flag(arguments, "address");
    desc->public_url = cli_arguments_flag(arguments, "public-url");
    desc->token = cli_token();
    desc->is_private = cli_arguments_flag(arguments, "private");
    desc->copies_bytes = option_bytes(cli, "store_size");
    desc->transcoder_memory_bytes = option_bytes(cli, "transcoder_memory");
    desc->transcoder_seconds = cli_option_number(cli, "transcoder_seconds");
    return read_numbers(cli, arguments, desc);
}

static void on_message(void *user, brume_log_level level, const char *message) {
    cli_print(user, level, "%s", message);
}

/* One that listens everywhere is reached from here over loopback. The caller frees it. */
static char *own_url(const char *address, uint16_t port) {
    const bool is_version6 = address && strchr(address, ':');
    if (!address || !address[strspn(address, "0.:")])
        address = is_version6 ? "::1" : "127.0.0.1";
    return brume_format(is_version6 ? "http://[%s]:%u" : "http://%s:%u", address, port);
}

/* Each connection takes a file, and a blob on its way another. */
static void allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static bool run_service(cli_state *cli, const cli_arguments *arguments, brume_service_desc desc) {
    const brume_log log = {.message = on_message, .user = cli};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    allow_many_files();
    desc.log = &log;
    brume_error error;
    brume_service *service = brume_service_start(&desc, &error);
    if (!service)
        return cli_fail(cli, error.code == BRUME_ERROR_ARGUMENT ? CLI_BAD_USAGE : CLI_FAILED, "%s",
                        error.message);
    char *url = own_url(desc.address, brume_service_port(service));
    puts(url);
    fflush(stdout);
    const bool has_run = cli_arguments_flag(arguments, "world")
                             ? cli_host_world(cli, arguments, url, desc.token, &signals)
                             : sigwait(&signals, &(int){0}) == 0;
    brume_service_stop(service);
    free(url);
    return has_run;
}

static bool load_world(cli_state *cli, const cli_arguments *arguments, const char *path) {
    const brume_load_desc desc = {.struct_size = sizeof desc, .paths = &path, .path_count = 1};
    return cli_attach(cli, arguments) && cli_check(cli, brume_scene_load(cli->context, &desc)) &&
           cli_check(cli, brume_context_wait(cli->context));
}

/* A world needs no lasting store, and its host is the only one who has to write. */
static bool serve_world(cli_state *cli, const cli_arguments *arguments, brume_service_desc desc) {
    brume_hash secret;
    randombytes_buf(&secret, sizeof secret);
    const brume_hash_text token = brume_hash_to_text(secret);
    if (!desc.token && !desc.is_private)
        desc.token = token.text;
    return load_world(cli, arguments, cli_arguments_flag(arguments, "world")) &&
           run_service(cli, arguments, desc);
}

static bool serve(cli_state *cli, const cli_arguments *arguments) {
    brume_service_desc desc = {0};
    if (!describe(cli, arguments, &desc))
        return false;
    if (cli_arguments_flag(arguments, "world"))
        return serve_world(cli, arguments, desc);
    if (!desc.folder && !desc.nats_url)
        return cli_fail(cli, CLI_BAD_USAGE, "name a folder with --store, or give --nats and --s3");
    if (!desc.token && !desc.is_private)
        cli_print(cli, BRUME_LOG_NOTE, "BRUME_TOKEN is not set, so nothing can be published");
    return run_service(cli, arguments, desc);
}

static bool work(cli_state *cli, const cli_arguments *arguments) {
    brume_service_desc desc = {.is_worker = true};
    return describe(cli, arguments, &desc) &&
           (desc.nats_url || cli_fail(cli, CLI_BAD_USAGE, "a worker needs --nats and --s3")) &&
           run_service(cli, arguments, desc);
}

static const cli_flag shared_flags[] = {
    {"store", "DIR", "All that the service holds. With --nats, only copies, and then optional."},
    {"nats", "URL", "NATS JetStream servers, for the catalogue and the queue. It needs --s3."},
    {"s3", "URL", "A bucket for the blobs. The keys are in AWS_ACCESS_KEY_ID and so on."},
    {"address", "IP", "Where to listen. Default: 127.0.0.1."},
    {"port", "N", "0 is a free one. Default: 8420, and 0 for a worker."},
    {"workers", "N", "Jobs at once. Default: one for each core, and 0 for serve with --nats."},
    {"private", NULL, "Reads need the token too."},
    {0},
};

const cli_command cli_serve_command = {
    .name = "serve",
    .usage = "--store DIR [OPTION...]",
    .summary = "Runs the content service, and prints its URL. Writes need BRUME_TOKEN.",
    .flags =
        (const cli_flag[]){
            {"public-url", "URL", "How clients reach its blobs, such as through a CDN."},
            {"max-upload", "BYTES", "Default: 2G."},
            {"max-rate", "N",
             "Requests a second from one address. Default: 1000, except loopback."},
            {"max-connections", "N", "Default: 2048."},
            {"max-queue", "N", "Jobs that may wait. Default: 10000."},
            {"keep-days", "N", "How long what nobody asks for is kept. Default: 30."},
            {"world", "SCENE", "Also hosts this scene as a live world. --store is then optional."},
            {"world-port", "N", "Its UDP port. Default: a free one."},
            {"world-address", "HOST", "Where guests send packets. Default: to the service's host."},
            {"bandwidth", "BITS", "For each guest, in a second. Default: 1000000."},
            {"guests", "N", "The most at once. Default: 64."},
            {0},
        },
    .shared_flags = shared_flags,
    .run = serve,
};

const cli_command cli_work_command = {
    .name = "work",
    .usage = "--nats URL --s3 URL [OPTION...]",
    .summary = "Builds the forms that content services have queued.",
    .shared_flags = shared_flags,
    .run = work,
};
