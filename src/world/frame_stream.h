/* The frames of volumes that are in memory, and the thread that reads more.
 *
 * Its owner works in rounds: begin, ask for what shows now and then for what comes next, and end.
 * What a round did not ask for is soon freed, so memory does not depend on an animation's length.
 */
#pragma once

#include "world/loaded_frame.h"

typedef struct brume_frame_stream brume_frame_stream;
/* A frame that is in memory or on its way. It lasts until the end of the next round. */
typedef struct brume_frame_slot brume_frame_slot;

brume_frame_stream *brume_frame_stream_create(void);
void brume_frame_stream_destroy(brume_frame_stream *stream);
/* Frees the frames of a volume that is about to go. */
void brume_frame_stream_forget(brume_frame_stream *stream, const brume_bvol *bvol);
uint64_t brume_frame_stream_bytes(const brume_frame_stream *stream);

void brume_frame_stream_begin(brume_frame_stream *stream, uint64_t budget_bytes);
/* Frames are read in the order in which the round asks for them. */
brume_frame_slot *brume_frame_stream_need(brume_frame_stream *stream, const brume_frame_key *key);
/* The same, unless it would pass the budget. */
void brume_frame_stream_read_ahead(brume_frame_stream *stream, const brume_frame_key *key);
/* Whether awaiting it would return at once. Only during a round. */
bool brume_frame_slot_is_done(const brume_frame_slot *slot);
/* The most similar frame that is in memory; null if there is none. */
brume_frame_slot *brume_frame_stream_stand_in(brume_frame_stream *stream,
                                              const brume_frame_key *key, bool loops,
                                              uint32_t *index);
void brume_frame_stream_end(brume_frame_stream *stream);

/* Between rounds. Null if the frame is damaged. */
brume_loaded_frame *brume_frame_stream_await(brume_frame_stream *stream, brume_frame_slot *slot,
                                             brume_error *error);
