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

SUBJECT_SOURCES := $(addprefix fuzz/subjects/cpython/,adapter.c interpreter.c module.c objects.c sanitizer.c)
WRITER_SOURCES := fuzz/subjects/cpython/lines.c
EMBEDDED := fuzz/subjects/cpython/support.py
LAUNCHER_RULES := fuzz/subjects/cpython/launcher.mk
