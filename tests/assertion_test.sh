#!/usr/bin/env bash
# ClusterFuzz knows a crash by its assertion and the next two stack frames. Those three lines are the
# same for the same check in the same op, and otherwise share nothing and ask to be compared exactly.
. tests/lib.sh
ulimit -c 0

identity() {
    sed -n '/^ASSERTION FAILED: /,$p' "$work/output" |
        sed -En 's/^ASSERTION FAILED: //p; s/^ *#[0-9]+ 0x[0-9a-f]+ in ([^ ]+).*/\1/p' | sed -n 1,3p
}

cat >"$work/main.c" <<'END'
#include "cli/assertion.h"
#include <stdio.h>
static void describe(const void *text) { fputs(text, stderr); }
int main(int argc, char **argv) { lf_abort_on_check(argv[1], argv[2], describe, "the program\n"); }
END
clang-22 -std=c23 -Ifuzz "$work/main.c" fuzz/cli/assertion.c -o "$work/abort"

# Among them are names that are close, that it would cut short, and that it would skip in a frame.
long=$(printf 'x%.0s' {1..90})
for check in result results leak; do
    for op in get set sget free assert_sorted op_10000 op_10001 "${long}a" "${long}b"; do
        expect 134 "$work/abort" $check "$op" 2>/dev/null
        printed "^ASSERTION FAILED: $check in $op\$"
        printed '^the program$'
        printed "^DEDUP_TOKEN: $check-in-$op\$"
        frames=$(identity | tail -n +2 | xargs)
        [[ $frames =~ ^FuzzerHash=[A-P]{16}\ [A-P]{16}$ ]] || fail "$check in $op has frames: $frames"
        identity >>"$work/lines"
    done
done
shared=$(sort "$work/lines" | uniq -d)
[ -z "$shared" ] || fail "different failures share: $shared"

# Under libFuzzer, with the real stack: one failure from two programs, and then from another op.
broken=$(tests/mutants/build.sh length-gives-capacity | tail -n 1)
crash() {
    rm -rf "$work/packed"
    printf '%s\n' "$@" >"$work/program.ops"
    expect 0 "$broken" pack -o "$work/packed" "$work/program.ops"
    expect 77 "$broken" "$work"/packed/*
    printed '^  program:$'
    identity
}
first=$(crash 'new a 1' 'append a 1')
again=$(crash 'new b 9' 'reverse b' 'append b 2')
other=$(crash 'new a 1' 'resize a 2')
[[ $first == 'length in append'*FuzzerHash=* ]] || fail "the crash is known as: $first"
[ "$first" = "$again" ] || fail "one failure is both '$first' and '$again'"
[[ $other == 'length in resize'* ]] || fail "the other crash is known as: $other"
! grep -xF "$first" <<<"$other" || fail "failures in two ops share those lines"
