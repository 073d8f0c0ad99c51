#!/usr/bin/env bash
# Rings, links and C++ containers: each is clean, and each thing that an adapter can say of it
# leads to a defect that is planted behind that.
# shellcheck source=tests/lib.sh
. tests/lib.sh

unset MAKEFLAGS MFLAGS BITS CC ENGINE SAN SUBJECT
expect 0 make -s install PREFIX="$work/prefix"
read -ra flags < <(PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig" pkg-config --cflags --libs listfuzz)

# build NAME ARGUMENT...
build() {
    expect 0 clang-22 "${@:2}" "${flags[@]}" -O1 -o "$work/$1"
}

# clean NAME ARGUMENT...
clean() {
    rm -rf "$work/out"
    expect 0 "$work/$1" run --runs 1500 --seed 1 --jobs 1 --out "$work/out" "${@:2}"
}

# finds NAME DEFECT SIGNATURE [LINE]: with a confirmed reproducer, and a program that has the line.
finds() {
    rm -rf "$work/out"
    PLANTED=$2 expect 1 "$work/$1" run --first --runs 20000 --seed 1 --jobs 1 --out "$work/out"
    reported "$work/out" ".findings[0] | .reproducer != null and .steps <= 8 and (.signature | test(\"^($3)\"))"
    grep -Eq "^(${4:-.*})$" "$work"/out/findings/*/program.ops || fail "$2: $(cat "$work"/out/findings/*/program.ops)"
    "$work/$1" replay "$work"/out/findings/*/{program.ops,input.bin} >/dev/null || fail "$2 fails once it is mended"
}

build ring tests/adapters/ring.c
clean ring
reported "$work/out" '.never_entered == ["ring_bytes"] and .not_supported.append > 0 and .ops.thin > 0'
printed '^functions never entered: ring_bytes$'
clean ring --ops append,shift
reported "$work/out" '.never_entered | contains(["swap", "skip"]) and all(. != "append")'
finds ring growth-forgets-wrap contents-in-
finds ring donor-keeps-capacity null-buffer-in-move
finds ring swap-forgets-head contents-in-swap
finds ring set-clears-first contents-in-set_own
finds ring skip-is-short contents-in-skip 'skip a 3'
finds ring failed-split-leaks leak-in-split_off-with-fault
finds ring thin-reads-past-the-end '(contents|live-slots)-in-thin'
finds ring overwrite-keeps-head contents-in- 'option overwriting'
finds ring full-ring-is-written contents-in- 'option fixed'
finds ring iterator-steps-over-the-end result-in-next
finds ring wraps-bytes '(result|heap-buffer-overflow)-in-reserve' 'reserve a -1'
printed 'numbers: +the size is -1, which as a size_t is SIZE_MAX$'

# A step that is not supported is named, and is no regression test.
mkdir "$work/regressions"
printf 'new a 1\nerase_range a 1 0\n' | tee "$work/declined.ops" >"$work/regressions/declined.ops"
expect 0 "$work/ring" replay "$work/declined.ops"
printed 'the .erase_range. on line 2 was skipped as not supported'
expect 2 "$work/ring" replay "$work/regressions"

for ownership in LF_COPIES LF_TAKES_ON_SUCCESS LF_TAKES; do
    build links tests/adapters/links.c -DOWNERSHIP=$ownership
    clean links
    reported "$work/out" '.ops.on > 0 and .ops.next > 0'
done
finds links erase-forgets-back-link invariant-back-links-in-
printed 'actual: +a link.s .previous. is <not> the link before it$'
expect 0 xmllint --noout "$work/out/junit.xml"
finds links splice-miscounts size-bounds-in-splice
finds links clear-trusts-its-next-link reentry-in-clear-on-destroy
finds links for-each-caches-length reentry-in-for_each-on-visit
finds links insert-moves-an-item result-in-next

build small tests/adapters/small.cpp
clean small
finds small capacity-is-set-early 'buffer-size-in-.*-with-fault'
finds small moves-what-can-throw 'failure-contract-in-.*-with-fault' 'option throwing_moves'
finds small failed-growth-leaks-copies 'owner-count-in-.*-with-fault'
finds small trivial-item-dangles heap-use-after-free-in-append_own 'option trivial'
finds small relocates-by-memcpy dead-element-in-
finds small empty-erase-moves-to-itself contents-in-erase_range
finds small erase-returns-its-end invariant-returned-iterator-in-erase_range
finds small erase-leaves-a-blank leak-in-

# The reproducer's own command builds it, though the adapter is C++.
command=$(sed -n 's|^// \(clang.*\)|\1|p' "$work"/out/findings/*/reproducer.c)
cp "$work"/out/findings/*/reproducer.c "$work/this.c"
export SOURCES=$PWD/tests/adapters/small.cpp PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
(cd "$work" && expect 0 sh -c "$command" && PLANTED=erase-leaves-a-blank expect 134 sh -c ./a.out)
