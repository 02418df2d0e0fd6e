/* What an upload is. */
#pragma once

#include "service/records.h"

/* Gives the record of a source: "hash", "bytes", "name" and "archive". Its main file is `name`, or
 * with none is told from its first bytes, from the asset's id, or from what an archive holds. Null
 * after a failure. */
json_t *brume_intake_describe(int file, brume_hash hash, const char *id, const char *name,
                              brume_error *error);
