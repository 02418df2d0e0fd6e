/* What marks a public function: C linkage, and visibility outside the shared library. */
#ifndef BRUME_LINKAGE_H
#define BRUME_LINKAGE_H

#ifdef __cplusplus
#define BRUME_API extern "C" __attribute__((visibility("default")))
#else
#define BRUME_API __attribute__((visibility("default")))
#endif

#endif
