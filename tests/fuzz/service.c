/* An input is a row of requests to a content service. In each, $HASH stands for the hash of the
 * latest upload, and $ADDRESS for that of its first array. */
#include "service/service.h"
#include "base/file.h"
#include "base/hash.h"
#include "fuzz/target.h"
#include "fuzz/web.h"
#include "net/archive.h"
#include "support/transcoding.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define TOKEN "\nAuthorization: Bearer secret"
#define THEN FUZZ_REQUEST_END

enum {
    INPUTS_PER_SERVICE = 200, /* so that its folder stays small */
    MOST_REQUESTS = 6,
    FIRST_REFUSAL = 400
};

static const char *const conversations[] = {
    "GET /healthz" THEN "HEAD /metrics" THEN "GET /v1/openapi.json",
    "PUT /v1/blobs/$HASH" TOKEN "\nContent-Length: 9\nExpect: 100-continue\n\nsome text" THEN
    "GET /v1/blobs/$HASH\nRange: bytes=2-5" THEN "GET /v1/blobs/$HASH\nIf-None-Match: *" THEN
    "GET /v1/blobs/$HASH\nRange: bytes=-3\nIf-Range: '$HASH'",
    "PUT /v1/blobs/$HASH" TOKEN "\n\npage" THEN "PUT /v1/worlds/bay" TOKEN
    "\n\n{'protocol': 1, 'blobs': ['$HASH']}" THEN "GET /v1/worlds/bay" THEN
    "DELETE /v1/worlds/bay" TOKEN,
    "PUT /v1/assets/h%C3%BCt" TOKEN "\n\nglTF" THEN "GET /v1/assets/h%C3%BCt" THEN
    "GET /v1/assets/h%C3%BCt/latest?formats=other,model-meshopt@1,source\nHost: store:80",
    "PUT /v1/assets/wall?name=a/wall.png" TOKEN "\n\npicture" THEN
    "GET /v1/assets/wall/1?formats=ktx2-bc7,texture&kind=0&alpha_is_coverage" THEN
    "GET /v1/assets/wall/1?formats=terrain&size_m=[4,4]&heights_m=[0,1]&tolerance_m=0.5",
    "PUT /v1/assets/puff.vdb" TOKEN "\n\n BDV" THEN
    "GET /v1/assets/puff.vdb/1?formats=bvol&bits=8&fps=30&grid=soot",
    "PUT /v1/shapes/$HASH" TOKEN "\n\nshape" THEN "GET /v1/shapes/$HASH?formats=field",
};

static brume_service *service;

static void stop_service(void) {
    brume_service_stop(service);
    service = NULL;
}

static void restart_service(void) {
    static const brume_log silence;
    static test_path folder;
    stop_service();
    folder = scratch_path("service");
    brume_folder_remove(folder.text);
    brume_error error;
    service = brume_service_start(&(brume_service_desc){.folder = folder.text,
                                                        .token = "secret",
                                                        .upload_bytes = 1 << 14,
                                                        .queue_length = 50,
                                                        .has_no_workers = true,
                                                        .log = &silence},
                                  &error);
    assert_succeeds(service, error);
}

static brume_writer with_body(const char *before, brume_writer body, const char *after) {
    brume_writer input = fuzz_quote(before);
    brume_write_bytes(&input, body.items, body.count);
    brume_write_bytes(&input, after, strlen(after));
    free(body.items);
    return input;
}

static brume_writer make_archive(void) {
    test_path frame = save_text("frame", " BDV");
    const test_path path = save_text("frames.tar", "");
    const brume_archive_member members[] = {{"a/puff_1.vdb", frame.text},
                                            {"a/puff_2.vdb", frame.text}};
    const int file = open(path.text, O_WRONLY | O_CLOEXEC);
    brume_error error;
    assert_succeeds(brume_archive_write(file, members, BRUME_COUNT(members), &error), error);
    close(file);
    return load_bytes(path.text);
}

static void prepare(fuzz_inputs *seeds) {
    for (size_t index = 0; index < BRUME_COUNT(conversations); index++)
        brume_array_push(seeds, fuzz_quote(conversations[index]));
    brume_writer group = {0};
    brume_write_array(&group, "parts", 5, 1);
    brume_array_push(seeds, with_body("PUT /v1/descriptors/$ADDRESS" TOKEN "\n\n", group,
                                      THEN "GET /v1/descriptors/$ADDRESS?formats=aggregate"
                                           "&keeps_hidden=true&triangles=9"));
    brume_array_push(seeds, with_body("PUT /v1/assets/frames" TOKEN "\n\n", make_archive(),
                                      THEN "GET /v1/assets/frames/latest?formats=bvol"));
    /* After the scratch folder's own, so that it runs before that. */
    atexit(stop_service);
}

/* Gives each header of a tar, which lie at multiples of 512 bytes, its checksum. */
static void seal_archive(uint8_t *body, size_t size) {
    enum {
        BLOCK_BYTES = 512,
        SUM_OFFSET = 148,
        SUM_BYTES = 8,
        MAGIC_OFFSET = 257
    };
    for (uint8_t *block = body; block + BLOCK_BYTES <= body + size; block += BLOCK_BYTES) {
        if (memcmp(block + MAGIC_OFFSET, "ustar", strlen("ustar")) != 0)
            continue;
        memset(block + SUM_OFFSET, ' ', SUM_BYTES);
        unsigned sum = 0;
        for (size_t index = 0; index < BLOCK_BYTES; index++)
            sum += block[index];
        snprintf((char *)block + SUM_OFFSET, SUM_BYTES, "%06o", sum & 0777777);
    }
}

typedef struct upload_names {
    brume_hash_text hash, address;
} upload_names;

static void name_upload(const brume_writer *request, upload_names *names) {
    uint8_t *gap = request->count ? memmem(request->items, request->count, "\n\n", 2) : NULL;
    const size_t size = gap ? request->count - (gap + 2 - request->items) : 0;
    if (size == 0 || gap[2] == '{')
        return;
    seal_archive(gap + 2, size);
    brume_reader body = {.bytes = {gap + 2, size}};
    uint32_t first_size;
    const void *first = brume_read_array(&body, 1, &first_size);
    names->hash = brume_hash_to_text(brume_hash_bytes(body.bytes));
    names->address = brume_hash_to_text(brume_hash_bytes((brume_bytes){first, first_size}));
}

static bool read_requests(brume_bytes input) {
    static unsigned input_count;
    if (input_count++ % INPUTS_PER_SERVICE == 0)
        restart_service();
    upload_names names = {0};
    bool accepted = true;
    for (int count = 0; count < MOST_REQUESTS && input.size; count++) {
        const brume_bytes text = fuzz_web_next(&input);
        brume_writer request = {0};
        brume_write_bytes(&request, text.data, text.size);
        name_upload(&request, &names);
        fuzz_web_fill(&request, "$ADDRESS", names.address.text);
        for (int place = 0; place < 2; place++)
            fuzz_web_fill(&request, "$HASH", names.hash.text);
        const unsigned status = fuzz_web_ask(brume_writer_bytes(&request));
        accepted &= status > 0 && status < FIRST_REFUSAL;
        free(request.items);
    }
    return accepted;
}

const fuzz_target fuzz_service = {prepare, read_requests};
