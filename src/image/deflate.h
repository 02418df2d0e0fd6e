/* A deflate encoder (RFC 1951) for the residuals of a picture's predictor. Those have runs but few
 * other matches, so it looks for nothing else, which makes it several times as fast as zlib. */
#pragma once

#include "base/bytes.h"

/* The two bytes that start a zlib stream. Its end is the big-endian Adler-32 of all its input. */
#define BRUME_ZLIB_HEADER ((brume_bytes){"\x78\x01", 2})

/* Appends whole bytes, so that parts that were compressed apart join into one stream. */
void brume_deflate(brume_bytes input, bool is_last, brume_writer *output);
