/* A smoke grenade that is thrown from the yard through the room's door. */
#pragma once

#include <brume/brume.h>

typedef struct grenade {
    brume_instance can;
    brume_emitter nozzle;
} grenade;

/* `resolution` is that of the air in the room and the yard. */
grenade grenade_create(brume_context *context, uint32_t resolution);
/* Moves it to where it is so long after the throw. */
void grenade_fly(brume_context *context, grenade thrown, double seconds);
