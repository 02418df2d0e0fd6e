#include "viewer/web/encoders.h"

#include "base/jobs.h"
#include "image/write.h"

enum {
    /* Each takes a whole picture, so together they keep up with a device that outruns one. */
    MOST_THREADS = 3,
    MOVING_QUALITY = 82,
    FINAL_QUALITY = 96
};

struct viewer_encoders {
    viewer_board *board;
    pthread_mutex_t turn; /* to wait for the next picture */
    uint64_t taken_number;
    pthread_t threads[MOST_THREADS];
    size_t thread_count;
};

static viewer_picture *take_next(viewer_encoders *encoders) {
    pthread_mutex_lock(&encoders->turn);
    viewer_picture *picture = viewer_picture_after(
        encoders->board, VIEWER_RGBA, encoders->taken_number, brume_clock_seconds() + 60);
    if (picture)
        encoders->taken_number = picture->number;
    pthread_mutex_unlock(&encoders->turn);
    return picture;
}

static void encode(viewer_board *board, const viewer_picture *picture) {
    const brume_display_image image = {picture->width, picture->height, picture->bytes.items};
    viewer_picture jpeg = {.number = picture->number,
                           .width = picture->width,
                           .height = picture->height,
                           .is_final = picture->is_final};
    brume_error error;
    if (brume_jpeg_encode(&image, picture->is_final ? FINAL_QUALITY : MOVING_QUALITY, &jpeg.bytes,
                          &error))
        viewer_show(board, VIEWER_JPEG, &jpeg);
    else
        viewer_say(board, BRUME_LOG_WARNING, "the picture cannot be sent: %s", error.message);
}

static void *run(void *user) {
    viewer_encoders *encoders = user;
    while (viewer_board_is_open(encoders->board)) {
        viewer_picture *picture = take_next(encoders);
        if (picture)
            encode(encoders->board, picture);
        viewer_picture_release(picture);
    }
    return NULL;
}

viewer_encoders *viewer_encoders_start(viewer_board *board) {
    viewer_encoders *encoders = brume_allocate(1, sizeof *encoders);
    *encoders = (viewer_encoders){.board = board, .turn = PTHREAD_MUTEX_INITIALIZER};
    for (size_t index = 0; index < MOST_THREADS; index++)
        encoders->thread_count +=
            brume_thread_start(&encoders->threads[encoders->thread_count], run, encoders);
    if (encoders->thread_count)
        return encoders;
    free(encoders);
    return NULL;
}

void viewer_encoders_stop(viewer_encoders *encoders) {
    for (size_t index = 0; encoders && index < encoders->thread_count; index++)
        pthread_join(encoders->threads[index], NULL);
    free(encoders);
}
