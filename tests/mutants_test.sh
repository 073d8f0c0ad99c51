#!/bin/bash
# Every named check, a sanitizer and the watchdog each catch a planted defect from an empty corpus,
# and so does each ability that the four base ops lack. Every finding is short and replays.
# shellcheck source=tests/lib.sh
. tests/lib.sh

for patch in tests/mutants/{planted,deep}/*.patch; do
    expect 0 patch --dry-run --force --strip 1 --input "$patch"
done

# finds DEFECT HEADLINE-PATTERN OPS [VARIABLE=VALUE...]
finds() {
    local executable headline steps program out=$work/$1
    executable=$(tests/mutants/build.sh "$1" "${@:4}" | tail -n 1)
    expect 1 "$executable" run --first --runs 300000 --seed 1 --jobs 1 --ops "$3" --out "$out"
    read -r steps program headline < <(
        jq -r '.findings[0] | "\(.steps) \(.program) \(.headline)"' "$out/report.json")
    [[ $headline =~ ^$2 ]] || fail "$1 was reported as $headline, not $2"
    [ "$steps" -le 8 ] || fail "$1 was shrunk only to $steps steps"
    expect 1 "$executable" replay "$out/$program"
    printed "${headline%% *} in "
    echo "${headline%% *}" >>"$work/fired"
}

base=new,append,resize,free
finds new-records-no-capacity 'size-bounds in new' "$base"
finds clear-keeps-capacity 'null-buffer' "$base,clear"
finds length-gives-capacity 'length' "$base"
finds vec-trim-keeps-capacity 'buffer-size in trim' append,trim
finds resize-leaves-rubbish 'zeroed-slots in resize' "$base"
finds insert-skips-last-position 'contents in insert' "$base,insert"
finds merge-is-unstable 'sort-order in sort' "$base,grow,sort"
finds failed-splice-has-moved 'failure-contract in assign, .*allocation failure' "$base,assign,fail"
finds count-swallows-error 'result in count, .* equal callback' "$base,count,on"
finds empty-copy-is-no-memory 'no-memory in copy' "$base,copy"
finds growth-forgets-rounding 'capacity-rule in resize' "$base"
finds vec-grows-by-a-constant 'capacity-bound in append' append,grow
finds failed-append-leaks-argument 'owner-count in append, .*allocation failure' "$base,fail"
finds set-releases-first 'live-slots in set, .* destroy callback' "$base,set,on"
finds repr-borrows-item 'dead-element in repr, .* repr callback' "$base,repr,on"
finds failed-splice-leaks-scratch 'leak in assign, .*allocation failure' "$base,assign,fail"
# With no sanitizer, the harness guards the blocks itself.
finds vec-terminator-overruns 'heap-guard' append SAN=none
finds extend-self-dangles 'heap-use-after-free in extend' "$base,extend"
finds minimum-step-is-negated 'signed-integer-overflow in slice' "$base,slice"
finds search-never-narrows 'hang in sort' "$base,sort"

# Dives reach a power of two, and a constant of the subject's.
finds pop-at-4096 'result in pop' new,grow,pop
[ "$(uname -m)" != x86_64 ] || finds tail-of-1500 'contents in insert' new,grow,insert

# A history shrinks to the length that it builds.
{ printf 'grow a 151\ninsert a 1 0\n%.0s' {1..10} && echo 'insert a 20 0'; } >"$work/history.ops"
expect 0 "$(tests/mutants/build.sh tail-of-1500 | tail -n 1)" shrink "$work/history.ops" -o "$work/short.ops"
[ "$(grep -v '^#' "$work/short.ops" | xargs)" = 'new a 1520 insert a 20 0' ] || fail "it came to $(cat "$work/short.ops")"

checks=$(sed -n 's/.*\[LF_CHECK_.*\] = "\(.*\)",$/\1/p' invariants/checks.c)
[ -n "$checks" ] || fail "no check is named in invariants/checks.c"
for check in $checks; do
    # The core cannot fail these, so the tests of sequences, containers and threads plant their defects.
    [[ $check != @(stray-bytes|stale-export|invariant|atomicity|deadlock) ]] || continue
    grep -qx "$check" "$work/fired" || fail "no planted defect shows the check $check"
done

# The array that some of the defects are planted in is itself sound.
expect 0 "$(make -s vec-target | tail -n 1)" run --runs 3000 --seed 1 --jobs 1 --out "$work/vec"
