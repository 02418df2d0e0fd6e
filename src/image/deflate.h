#pragma once

#include "base/bytes.h"

/* A zlib stream, at libdeflate's fastest level. The caller frees it. */
brume_writer brume_deflate(brume_bytes input);
