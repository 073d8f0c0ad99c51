include fuzz/run/model/wrap.mk
SUBJECT_SOURCES := fuzz/subjects/std-deque/adapter.cpp
SUBJECT_LIBS = $(WRAP_NEW)
