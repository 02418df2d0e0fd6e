#pragma once

#include "support/gltf_writer.h"

/* A tube of radius 0.1 from x = 0 to 2. In a second its outer half turns up, about x = 1. */
test_path save_arm(void);
