include fuzz/run/model/wrap.mk
SUBJECT_SOURCES := fuzz/subjects/std-vector/adapter.cpp
SUBJECT_LIBS = $(WRAP_NEW)
