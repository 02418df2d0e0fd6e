/* Pictures that are encoded and written on other threads, several at once. Their files appear in
 * the order of the calls, and none appears after one has failed. */
#pragma once

#include "api/picture_file.h"

typedef struct brume_write_queue brume_write_queue;

brume_write_queue *brume_write_queue_create(void);
/* Finishes what is queued. */
void brume_write_queue_destroy(brume_write_queue *queue);

/* Copies the picture, after waiting for room. Fails if an earlier one has failed. */
bool brume_write_queue_add(brume_write_queue *queue, const brume_picture_file *file,
                           brume_error *error);

/* Waits for them all, and gives the failure that stopped the queue, which then works again. */
bool brume_write_queue_flush(brume_write_queue *queue, brume_error *error);
