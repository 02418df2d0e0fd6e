/* What the harbour holds. Each subject has a file of its own. */
#pragma once

#include "cli/demo/land.h"
#include "cli/demo/shape.h"

#define DEMO_FRONTS_X (-11.0f) /* of the warehouses */

void demo_add_sky(demo_scene *scene);
void demo_add_mist(demo_scene *scene);
void demo_add_sea(demo_scene *scene);
void demo_add_coast(demo_scene *scene);
void demo_add_quay(demo_scene *scene);
void demo_add_warehouses(demo_scene *scene);
void demo_add_town(demo_scene *scene);
void demo_add_lamps(demo_scene *scene);
void demo_add_cranes(demo_scene *scene);
void demo_add_lighthouse(demo_scene *scene);
/* Three, moored at the quay. */
void demo_add_boats(demo_scene *scene);
/* Those that are under way or at anchor in the bay, and those that lie on the beach. */
void demo_add_fleet(demo_scene *scene);
void demo_add_ketch(demo_scene *scene);
/* The parts of its fire. `deck` is the deck's middle, and `heading` is in degrees about +Y. */
void demo_add_flames(demo_scene *scene, vec3s deck, double heading);
void demo_add_sparks(demo_scene *scene, vec3s deck, double heading);
void demo_add_soot(demo_scene *scene, vec3s deck);
/* Gives the mouth of its funnel. */
vec3s demo_add_steamer(demo_scene *scene);
void demo_add_steam(demo_scene *scene, vec3s source);

/* The light of a warm lamp, without anything to see. A range of 0 is left to the renderer. */
void demo_add_lamplight(demo_scene *scene, vec3s position, double candela, double range_m);
