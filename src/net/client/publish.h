/* Uploading a source, with all that it names. */
#pragma once

#include "base/log.h"
#include "store/store.h"

#include <brume/net.h>

bool brume_publish_source(brume_store *store, const brume_publish_desc *desc, const brume_log *log,
                          uint64_t *version, brume_error *error);
