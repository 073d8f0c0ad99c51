include fuzz/subjects/glib/subject.mk
SUBJECT_SOURCES := fuzz/subjects/garray/adapter.c
