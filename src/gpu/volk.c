/* The loader is opened at run time, so that a machine without one gets a clear message. */
#define VOLK_IMPLEMENTATION
#include <volk.h>
