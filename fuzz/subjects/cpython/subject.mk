PYTHON ?= $(or $(wildcard /usr/bin/python3),python3)

# $(shell) joins lines, so they travel with a marker that is no part of any path.
define newline


endef
$(eval $(subst <newline>,$(newline),$(shell fuzz/subjects/cpython/configure \
	'$(subst ','\'',$(PYTHON))' | sed 's/$$/<newline>/' | tr -d '\n')))
ifneq ($(PYTHON_PROBLEM),)
ifeq ($(filter deps help clean,$(MAKECMDGOALS)),)
$(error $(PYTHON_PROBLEM))
endif
endif

# Each type of sequence has its own adapter.c and lines.c, and shares the rest and its build folder.
SUBJECT_FOLDER := cpython
SHARED_SOURCES := $(filter-out %/adapter.c %/lines.c,$(wildcard fuzz/subjects/cpython/*.c))
# These need no interpreter's headers.
WRITER_SOURCES := fuzz/subjects/$(SUBJECT)/lines.c $(filter %/script.c %/sources.c %/spelling.c,$(SHARED_SOURCES))
SUBJECT_SOURCES := fuzz/subjects/$(SUBJECT)/adapter.c $(filter-out $(WRITER_SOURCES),$(SHARED_SOURCES))
LAUNCHER_RULES := fuzz/subjects/cpython/launcher.mk
