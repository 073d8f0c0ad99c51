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

# These three need no interpreter's headers.
WRITER_SOURCES := $(addprefix fuzz/subjects/cpython/,lines.c sources.c spelling.c)
SUBJECT_SOURCES := $(filter-out $(WRITER_SOURCES),$(wildcard fuzz/subjects/cpython/*.c))
EMBEDDED := $(addprefix fuzz/subjects/cpython/,catalogue.py guard.py support.py)
LAUNCHER_RULES := fuzz/subjects/cpython/launcher.mk
