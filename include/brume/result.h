/* Results and messages. This header holds plain data only, so every layer may include it. */
#ifndef BRUME_RESULT_H
#define BRUME_RESULT_H

/* Each row is (name, value, message). Values never change; new rows go at the end. */
#define BRUME_RESULTS(ROW)                                                                         \
    ROW(BRUME_OK, 0, "done")                                                                       \
    ROW(BRUME_PENDING, 1, "not ready yet")                                                         \
    ROW(BRUME_ERROR_ARGUMENT, 2, "an argument is not valid")                                       \
    ROW(BRUME_ERROR_HANDLE, 3, "the handle is null or its object is gone")                         \
    ROW(BRUME_ERROR_OPTION, 4, "an option is unknown or its value is not valid")                   \
    ROW(BRUME_ERROR_FILE, 5, "a file cannot be read or written")                                   \
    ROW(BRUME_ERROR_CORRUPT, 6, "the data is damaged or breaks its specification")                 \
    ROW(BRUME_ERROR_UNSUPPORTED, 7, "the data uses a feature that Brume does not read")            \
    ROW(BRUME_ERROR_LIMIT, 8, "the data is past a documented limit")                               \
    ROW(BRUME_ERROR_PROCESS, 9, "a helper program is missing or failed")                           \
    ROW(BRUME_ERROR_NO_DEVICE, 10, "there is no usable Vulkan device")                             \
    ROW(BRUME_ERROR_DEVICE_MEMORY, 11, "the device is out of memory")                              \
    ROW(BRUME_ERROR_DEVICE, 12, "the device failed")                                               \
    ROW(BRUME_ERROR_NETWORK, 13, "the other end is away or busy")                                  \
    ROW(BRUME_ERROR_SERVICE, 14, "the content service refused the request")

#define BRUME_RESULT_ENUMERATOR(name, value, message) name = (value),
typedef enum brume_result {
    BRUME_RESULTS(BRUME_RESULT_ENUMERATOR)
} brume_result;
#undef BRUME_RESULT_ENUMERATOR

typedef enum brume_log_level {
    BRUME_LOG_ERROR,
    BRUME_LOG_WARNING, /* the result differs from what the input asks for */
    BRUME_LOG_NOTE,    /* a choice was made on the user's behalf */
    BRUME_LOG_DEBUG,
} brume_log_level;

/* Receives one message, without a line end. The text lives until the function returns. */
typedef void brume_log_function(void *user, brume_log_level level, const char *message);

/* Receives the progress of long work, from 0 to 1. Work that has reported ends by reporting 1. */
typedef void brume_progress_function(void *user, const char *label, float fraction);

#endif
