/* A heightmap's file, and that of a colour picture if there is a second, to the form of
 * format/model.h. The settings are those fields of brume_terrain_desc, within the ranges that the
 * world checks and each zero by default: "size_m", "heights_m", "sea_floor_m" and "tolerance_m". */
#pragma once

#include "store/transcoder.h"

bool brume_transcode_terrain(const brume_transcode_job *job, brume_error *error);
const char *brume_terrain_transcoder_version(void);
