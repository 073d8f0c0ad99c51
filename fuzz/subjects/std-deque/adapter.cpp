// The C++ library's std::deque.
#include <deque>
#include <listfuzz.hpp>

const lf_subject listfuzz_subject = listfuzz::adapt<std::deque>("std-deque");
