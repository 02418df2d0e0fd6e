/* libjpeg reports a failure by a call that must not return. */
#pragma once

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct brume_jpeg_errors {
    struct jpeg_error_mgr manager;
    jmp_buf escape; /* for the caller to set */
    char message[JMSG_LENGTH_MAX];
} brume_jpeg_errors;

static inline void brume_jpeg_escape(j_common_ptr codec) {
    brume_jpeg_errors *errors = (brume_jpeg_errors *)codec->err;
    errors->manager.format_message(codec, errors->message);
    longjmp(errors->escape, 1);
}

static inline struct jpeg_error_mgr *brume_jpeg_catch_errors(brume_jpeg_errors *errors) {
    jpeg_std_error(&errors->manager)->error_exit = brume_jpeg_escape;
    return &errors->manager;
}
