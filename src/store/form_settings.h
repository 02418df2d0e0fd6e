/* The settings that forms take, in groups that several forms may share. */
#pragma once

typedef enum brume_setting_group {
    BRUME_SETTINGS_PICTURE = 1 << 0,
    BRUME_SETTINGS_TERRAIN = 1 << 1,
    BRUME_SETTINGS_VOLUME = 1 << 2,
    BRUME_SETTINGS_AGGREGATE = 1 << 3,
    BRUME_SETTINGS_BLOCKS = 1 << 4, /* the transcoder also gets "family", the end of the name */
} brume_setting_group;
