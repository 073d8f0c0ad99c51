include fuzz/subjects/glib/subject.mk
SUBJECT_SOURCES := fuzz/subjects/gqueue/adapter.c
