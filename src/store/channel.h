/* The messages between a store and a transcoder process, over a socket that keeps them whole. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The transcoder program is started with this argument, and its socket as this descriptor. */
#define BRUME_CHANNEL_ARGUMENT "--worker-3"
#define BRUME_CHANNEL_DESCRIPTOR 3

/* The job of this name is built in. Its result is a JSON object of each transcoder's version. */
#define BRUME_VERSIONS_JOB "versions"

#define BRUME_MESSAGE_TEXT_BYTES 32768

typedef enum brume_message_kind {
    /* To the transcoder. A job is its paths, settings and version, then RUN. */
    BRUME_MESSAGE_PATH,
    BRUME_MESSAGE_INPUT, /* in place of paths; with the input's file */
    BRUME_MESSAGE_SETTINGS,
    BRUME_MESSAGE_VERSION,
    BRUME_MESSAGE_CONFINE, /* with a socket that is the job's own, so that it can speak for no other
                            */
    BRUME_MESSAGE_RUN, /* text: the transcoder; number: bytes of memory; with the result's file */
    BRUME_MESSAGE_PROCEED, /* answers DEPEND; answers OPEN, with the file if there is one */

    /* To the store. */
    BRUME_MESSAGE_LOG,      /* code: brume_log_level */
    BRUME_MESSAGE_PROGRESS, /* number: the fraction */
    BRUME_MESSAGE_DEPEND,
    BRUME_MESSAGE_OPEN,       /* from a confined job; text: a path */
    BRUME_MESSAGE_UNWRITABLE, /* the result's file is full or broken */
    BRUME_MESSAGE_END,        /* code: brume_result; text: the cause of a failure */
} brume_message_kind;

typedef struct brume_message_header {
    uint32_t kind; /* brume_message_kind */
    uint32_t code;
    double number;
} brume_message_header;

typedef struct brume_message {
    brume_message_header header;
    char text[BRUME_MESSAGE_TEXT_BYTES];
} brume_message;

/* Text that does not fit is cut. `file` is a descriptor to pass along, or -1. Both return false
 * once the other end has gone. */
bool brume_channel_send(int channel, brume_message_header header, const char *text, int file);
/* `file` may be null. It gets -1 if no descriptor came. */
bool brume_channel_receive(int channel, brume_message *message, int *file);

bool brume_channel_is_closed(int channel);
