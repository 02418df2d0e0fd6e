/* Brume: a real-time renderer on Vulkan compute. This header includes the whole API.
 *
 * A call that can fail returns a brume_result. It then changes nothing, leaves the handle that it
 * would have made null, and keeps the cause for brume_context_error.
 *
 * Use a context from one thread at a time. Contexts share nothing, so each may have its own thread.
 * Callbacks run on the calling thread, inside calls on their context, and must not call it.
 *
 * Structs that start with `struct_size` only ever grow at their end. A program built against an
 * older header keeps working, and one built against a newer header works as long as it leaves zero
 * the fields that this library does not know. */
#ifndef BRUME_H
#define BRUME_H

#include "context.h"
#include "document.h"
#include "files.h"
#include "fluid.h"
#include "options.h"
#include "resources.h"
#include "scene.h"
#include "view.h"
#include "water.h"

#endif
