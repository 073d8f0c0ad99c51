SUBJECT_SOURCES := $(wildcard $(SRC)/*.c) fuzz/subjects/core/adapter.c fuzz/subjects/core/audit.c
SUBJECT_CFLAGS := -I$(SRC)
WRITER_SOURCES := fuzz/subjects/core/lines.c
SUPPORT := fuzz/subjects/core/support.h
