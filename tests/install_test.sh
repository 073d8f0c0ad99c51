#!/usr/bin/env bash
# Installs from a clone and from its tarball, and follows docs/adapters.md outside the tree.
# shellcheck source=tests/lib.sh
. tests/lib.sh

# The guide describes the default build, whichever one the other tests are checking.
unset MAKEFLAGS MFLAGS BITS BUILD CC COVERAGE ENGINE HARNESS_SAN SAN SRC SUBJECT
guide=$PWD/docs/adapters.md

# block LABEL: the guide's code block with that label.
block() {
    sed -n "/^\`\`\`[a-z]* $1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$guide" | grep '' ||
        fail "the guide has no block '$1'"
}

# build LABEL: runs the guide's line with $compiler, under `eval` as it says for a prefix with a space.
compiler=clang-22
build() {
    expect 0 bash -c "eval $(block "$1" | sed "s/^clang-22/$compiler/") ${*:2}"
}

# campaign STATUS [OPTION]...
campaign() {
    build build
    rm -rf out
    expect "$1" ./listfuzz-vec run --runs 500 --seed 1 --jobs 1 --out out "${@:2}"
}

# reproduce STATUS: 1 stands for any failure, be it an assertion or a sanitizer report.
reproduce() {
    build reproduce
    expect "$1" bash -c './a.out || exit 1'
}

ops() {
    grep -o '^[a-z_]*' | sort
}

follow_guide() {
    export PKG_CONFIG_PATH=$1/lib/pkgconfig
    cd "$(mktemp -dp "$work")"
    block vec.h >./vec.h
    block vec.c >./vec.c
    block adapter.c >./adapter.c
    campaign 0
    printed 'no new findings'
    printed '^functions never entered: vec_get, vec_take$'

    sed -i '/^const lf_subject/,$d' adapter.c
    block more >>adapter.c
    campaign 1 --first
    program=out/$(jq -r '.findings[0].program' out/report.json)
    [ "$(ops <"$program")" = "$(block finding | ops)" ] ||
        fail "the finding is not shrunk to the guide's steps: $(cat "$program")"
    block finding >finding.ops
    expect 1 ./listfuzz-vec replay finding.ops
    cp "out/$(jq -r '.findings[0].reproducer' out/report.json)" reproducer.c
    reproduce 1

    sed -i 's/sizeof(void \*)/vec->size/' vec.c
    reproduce 0
    campaign 0
    printed ' fail +[1-9]'
}

# The rest of the guide, in the folder that follow_guide has left.
follow_guide_further() {
    sed -i '/^const lf_subject/,$d' adapter.c
    block own >>adapter.c
    campaign 0
    reported out '.ops.pop_two > 0 and .ops.option > 0'

    # The array is a ring whose head stays at 0.
    sed -i 's/length, capacity;/length, capacity, head;/; $a typedef vec_t ring_t;' vec.h
    sed -i 's/^static void view(/__attribute__((unused)) static void old_view(/; /^const lf_subject/,$d' adapter.c
    block pieces >>adapter.c
    block adapter.c >first.c
    sed -n '/^const lf_subject/,$ { s/\.view = view/&, .walk = walk/; p }' first.c >>adapter.c
    campaign 0

    code=$(block adapter.cpp)
    echo "$code" >adapter.cpp
    build build-cpp -O0
    expect 0 ./listfuzz-list run --runs 500 --seed 1 --jobs 1 --out list-out
    reported list-out '.ops.splice > 0 and .ops.sort > 0'
}

# The working tree is committed afresh, so that what is tested is not the last commit.
mkdir "$work/tree"
tar -c --exclude=./.git --exclude=./build --exclude=./out . | tar -xC "$work/tree"
cd "$work/tree"
expect 0 git init
expect 0 git add .
expect 0 git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -m test
expect 0 git clone . "$work/clone"

cd "$work/clone"
expect 0 make -s dist
expect 0 make -s install CFLAGS=-O0 PREFIX="$work/from clone"
follow_guide "$work/from clone"

# The fast path has counters and none of the slower probes, in the user's code or in the harness.
build build '-###'
printed 'sanitize-coverage-inline-8bit-counters'
! grep -Eq 'sanitize-coverage-(trace|stack-depth|indirect)|-fsanitize-recover' "$work/output" ||
    fail "the guide's line turns on slow probes, or lets a sanitizer go on"
expect 0 nm -u "$work/from clone/lib/liblistfuzz.a"
! grep -Eq '__sanitizer_cov|__asan_report' "$work/output" || fail "the harness is instrumented"
expect 0 nm listfuzz-vec
printed ' T LLVMFuzzerCustomMutator$'
printed ' T __asan_default_options$'
printed ' T __ubsan_default_options$'

mkdir "$work/unpacked"
tar -xzf "$work"/clone/build/listfuzz-*.tar.gz -C "$work/unpacked"
cd "$work"/unpacked/listfuzz-*
expect 0 make -s install CFLAGS=-O0 PREFIX="$work/prefix" DESTDIR="$work/staging area"
[ ! -e "$work/prefix" ] || fail "DESTDIR was not honoured"
mv "$work/staging area$work/prefix" "$work/prefix"
rm -rf "$work/tree" "$work/clone" "$work/unpacked"
compiler=clang follow_guide "$work/prefix" # the system's own, which may be older than the library's
follow_guide_further

[ -f "$work/prefix/include/listfuzz_shape.h" ] || fail "listfuzz_shape.h was not installed"
expect 0 "$work/prefix/bin/listfuzz-ci" --help
expect 0 "$work/prefix/bin/listfuzz-core" run --runs 50 --seed 1 --jobs 1 --out core-out
