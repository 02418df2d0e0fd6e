#include "transcode/shared/device.h"

#include "base/memory.h"
#include "transcode/shared/embree.h"

#include <stdio.h>

/* Its calls fail only for want of memory, which ends the process here as it does elsewhere. */
static void end_process(void *user, enum RTCError code, const char *message) {
    (void)user;
    fprintf(stderr, "Embree failed with error %d: %s\n", (int)code, message ? message : "");
    abort();
}

bool brume_ray_device_create(brume_ray_device **device, brume_error *error) {
    /* One thread and one instruction set give the same trees and hits on every run. */
    RTCDevice embree = rtcNewDevice("threads=1,max_isa=sse2");
    if (!embree)
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED, "Embree does not start: error %d",
                          (int)rtcGetDeviceError(NULL));
    rtcSetDeviceErrorFunction(embree, end_process, NULL);
    *device = brume_duplicate(&(brume_ray_device){embree}, 1, sizeof **device);
    return true;
}

void brume_ray_device_destroy(brume_ray_device *device) {
    if (device)
        rtcReleaseDevice(device->embree);
    free(device);
}

const char *brume_ray_device_version(void) {
    return "Embree " RTC_VERSION_STRING;
}
