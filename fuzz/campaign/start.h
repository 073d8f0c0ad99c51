/* Starts the subject under watch. */
#ifndef LISTFUZZ_START_H
#define LISTFUZZ_START_H

/* Imports what --module names, too. Exits with 2 if any of that hangs, crashes or exits: the
 * subject's own status could pass for a verdict. */
void lf_start_subject(void);

#endif
