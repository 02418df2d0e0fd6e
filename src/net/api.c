/* The calls of <brume/net.h>. */
#include "api/arguments.h"
#include "base/file.h"
#include "net/client/client.h"
#include "net/client/publish.h"
#include "net/live/guest.h"
#include "net/live/host.h"

#include <math.h>

/* This library has its own copy of the code that knows a context's insides. */
static bool is_ours(const brume_context *context) {
    return context && strcmp(context->version, BRUME_VERSION) == 0;
}

#define FIRST_CALL(context, steps)                                                                 \
    (is_ours(context) ? brume_call_result((context), (steps))                                      \
     : (context)      ? BRUME_ERROR_UNSUPPORTED                                                    \
                      : BRUME_ERROR_ARGUMENT)

static bool attach(brume_context *context, const brume_net_desc *desc) {
    brume_net_desc whole = {0};
    if (desc && !BRUME_READ(context, desc, &whole))
        return false;
    if (whole.service && !brume_path_is_url(whole.service))
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT,
                          "%s: a service's URL starts with http:// or https://", whole.service);
    return brume_client_attach(context->world, &whole) ||
           brume_fail(&context->error, BRUME_ERROR_ARGUMENT, "the context is attached already");
}

brume_result brume_net_attach(brume_context *context, const brume_net_desc *desc) {
    return FIRST_CALL(context, attach(context, desc));
}

brume_result brume_publish(brume_context *context, const brume_publish_desc *desc,
                           uint64_t *version) {
    brume_publish_desc whole;
    return FIRST_CALL(
        context, BRUME_READ(context, desc, &whole) && brume_require(context, whole.url, "url") &&
                     brume_require(context, whole.path, "path") &&
                     brume_publish_source(brume_world_store(context->world), &whole, &context->log,
                                          version ? version : &(uint64_t){0}, &context->error));
}

static bool check_clock(brume_context *context, double clock_seconds) {
    return isfinite(clock_seconds) ||
           brume_fail(&context->error, BRUME_ERROR_ARGUMENT, "the clock's time is not finite");
}

static bool create_host(brume_context *context, const brume_host_desc *desc, brume_host **host) {
    brume_host_desc whole;
    if (!BRUME_REQUIRE(context, host))
        return false;
    *host = BRUME_READ(context, desc, &whole) && brume_require(context, whole.url, "url")
                ? brume_host_open(context, &whole, &context->error)
                : NULL;
    return *host;
}

brume_result brume_host_create(brume_context *context, const brume_host_desc *desc,
                               brume_host **host) {
    return FIRST_CALL(context, create_host(context, desc, host));
}

void brume_host_destroy(brume_host *host) {
    if (host)
        brume_host_close(host);
}

brume_result brume_host_update(brume_host *host, double clock_seconds) {
    brume_context *context = host ? brume_host_context(host) : NULL;
    return BRUME_CALL(context, check_clock(context, clock_seconds) &&
                                   brume_host_advance(host, clock_seconds, &context->error));
}

brume_result brume_host_describe(brume_host *host, brume_host_info *info) {
    if (!host)
        return BRUME_ERROR_ARGUMENT;
    brume_context *context = brume_host_context(host);
    const brume_host_info whole = brume_host_measure(host);
    return BRUME_CALL(context, BRUME_EXPECT(context, info) && BRUME_ANSWER(info, &whole));
}

static bool create_guest(brume_context *context, const brume_guest_desc *desc,
                         brume_guest **guest) {
    brume_guest_desc whole;
    if (!BRUME_REQUIRE(context, guest))
        return false;
    *guest = BRUME_READ(context, desc, &whole) && brume_require(context, whole.url, "url")
                 ? brume_guest_open(context, &whole, &context->error)
                 : NULL;
    return *guest;
}

brume_result brume_guest_create(brume_context *context, const brume_guest_desc *desc,
                                brume_guest **guest) {
    return FIRST_CALL(context, create_guest(context, desc, guest));
}

void brume_guest_destroy(brume_guest *guest) {
    if (guest)
        brume_guest_close(guest);
}

brume_result brume_guest_update(brume_guest *guest, double clock_seconds, brume_camera camera) {
    brume_context *context = guest ? brume_guest_context(guest) : NULL;
    return BRUME_CALL(context,
                      check_clock(context, clock_seconds) &&
                          brume_guest_advance(guest, clock_seconds, camera, &context->error));
}

static bool set_own(brume_context *context, brume_guest *guest, const char *const *labels,
                    size_t count) {
    if (count > BRUME_MAX_OWN_LABELS)
        return brume_fail(&context->error, BRUME_ERROR_LIMIT, "%zu labels are more than %d", count,
                          BRUME_MAX_OWN_LABELS);
    for (size_t index = 0; index < count; index++)
        if (!BRUME_REQUIRE(context, labels) || !brume_require(context, labels[index], "a label"))
            return false;
    brume_guest_own(guest, labels, count);
    return true;
}

brume_result brume_guest_set_own(brume_guest *guest, const char *const *labels, size_t count) {
    brume_context *context = guest ? brume_guest_context(guest) : NULL;
    return BRUME_CALL(context, set_own(context, guest, labels, count));
}

brume_result brume_guest_describe(brume_guest *guest, brume_guest_info *info) {
    if (!guest)
        return BRUME_ERROR_ARGUMENT;
    brume_context *context = brume_guest_context(guest);
    const brume_guest_info whole = brume_guest_measure(guest);
    return BRUME_CALL(context, BRUME_EXPECT(context, info) && BRUME_ANSWER(info, &whole));
}

static bool describe_replica(brume_context *context, const brume_guest *guest, uint32_t index,
                             brume_replica_info *info) {
    if (index >= brume_guest_measure(guest).replica_count)
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT, "there is no replica %u", index);
    const brume_replica_info whole = brume_guest_measure_replica(guest, index);
    return BRUME_EXPECT(context, info) && BRUME_ANSWER(info, &whole);
}

brume_result brume_guest_replica(brume_guest *guest, uint32_t index, brume_replica_info *info) {
    brume_context *context = guest ? brume_guest_context(guest) : NULL;
    return BRUME_CALL(context, describe_replica(context, guest, index, info));
}
