/* Makes random objects for calls. */
#ifndef LISTFUZZ_SEARCH_OBJECTS_H
#define LISTFUZZ_SEARCH_OBJECTS_H

#include "program/arguments.h"
#include "search/random.h"

/* Before any worker starts, so that the words have the same numbers in all. */
void lf_start_objects(void);
int64_t lf_generate_count(lf_random *random); /* of a list's items */
lf_operand lf_generate_item(lf_random *random);
lf_operand lf_generate_value(lf_random *random); /* for a list that holds only those */
/* One of the program's two lists, now and then inside a container. */
lf_operand lf_generate_handed_list(lf_random *random);
/* These two have no keyword. The second is for one that is to get a keyword. */
lf_operand lf_generate_argument(lf_random *random);
lf_operand lf_generate_option(lf_random *random);
/* An object of that type or of a subclass, to be a method's receiver. */
lf_operand lf_generate_instance(lf_random *random, lf_core core);
lf_operand lf_generate_huge_number(lf_random *random);
/* Changes one thing about it. */
void lf_vary_object(lf_random *random, lf_operand *object);

#endif
