// The C++ library's std::vector.
#include <listfuzz.hpp>
#include <vector>

const lf_subject listfuzz_subject = listfuzz::adapt<std::vector>("std-vector");
