/* What no input can make a fuzzed parser do, whatever it names. */
#pragma once

/* From now on the process is ended if it makes a socket. Where the kernel has Landlock, it can also
 * write only in its scratch folder and its working folder. */
void fuzz_confine(void);
