include fuzz/subjects/cpython/subject.mk
