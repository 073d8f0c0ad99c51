#!/usr/bin/env bash
# The C++ library's containers, through listfuzz.hpp.
# shellcheck source=tests/lib.sh
. tests/lib.sh

unset MAKEFLAGS MFLAGS BITS CC ENGINE SAN SUBJECT
for subject in std-vector std-deque; do
    corpus=()
    [ ! -d corpus/$subject ] || corpus=(--corpus "corpus/$subject")
    expect 0 "$(make -s target SUBJECT=$subject | tail -n 1)" run --runs 2000 --seed 1 --jobs 1 --out "$work/$subject" "${corpus[@]}"
    reported "$work/$subject" '.ops | [.fail, .option, .next, .insert_own, .move_assign, .emplace_own] | all(. > 0)'
done
agrees "$(make -s target SUBJECT=std-deque | tail -n 1)" std-deque clang++-22 tests/fixtures/libraries/std-deque.cpp
