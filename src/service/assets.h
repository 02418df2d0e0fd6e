/* Assets: names for rows of sources, which only ever grow. */
#pragma once

#include "service/records.h"

/* Makes the source the asset's latest version. It is a new one unless an earlier one is the same.
 * Its blob must be on the shelf. */
bool brume_asset_publish(brume_service *service, const char *id, const json_t *source,
                         json_int_t *version, bool *is_new, brume_error *error);

/* Each gives a null record if there is no such thing. This one has "versions" and "latest". */
bool brume_asset_read(brume_service *service, const char *id, json_t **asset, brume_error *error);
/* The source is shared, and must not be changed. */
bool brume_asset_read_version(brume_service *service, const char *id, json_int_t version,
                              json_t **source, brume_error *error);
