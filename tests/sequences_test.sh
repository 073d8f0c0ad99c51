#!/usr/bin/env bash
# CPython's four sequences: their scripts, their checks, and the defects of this interpreter.
# shellcheck source=tests/lib.sh
. tests/lib.sh

python=/usr/bin/python3
declare -A fuzzer
for subject in cpython bytearray array deque; do
    fuzzer[$subject]=$(make -s target SUBJECT=$subject PYTHON=$python | tail -n 1)
done

# run_script SUBJECT PROGRAM: only the errors that a sequence can raise are let through.
run_script() {
    local errors='ArithmeticError, BufferError, LookupError, MemoryError, RuntimeError, StopIteration, TypeError, ValueError'
    "${fuzzer[$1]}" emit "$2" 2>/dev/null | sed "s/suppress(Exception)/suppress($errors)/" >"$work/script.py"
    [ -s "$work/script.py" ] || fail "$2 has no script"
    { PYTHONMALLOC=debug $python "$work/script.py"; } >"$work/output" 2>&1
}

run_script cpython tests/golden/statements.ops || fail "$(cat "$work/output")"
run_script array tests/golden/exports.ops || fail "$(cat "$work/output")"
run_script deque tests/golden/ends.ops || fail "$(cat "$work/output")"

# A function that is warm has been specialised, and one that is cold has not.
for warmth in cold warm; do
    printf 'as statement %s\nappend a 0\n' $warmth >"$work/append.ops"
    "${fuzzer[cpython]}" emit "$work/append.ops" 2>/dev/null >"$work/$warmth.py"
    echo 'import dis; dis.dis(step_1, adaptive=True)' >>"$work/$warmth.py"
done
grep -q LIST_APPEND <($python "$work/warm.py") || fail "the warm append is not specialised"
! grep -q LIST_APPEND <($python "$work/cold.py") || fail "the cold append is specialised"

# finds SUBJECT KNOWN...: from nothing, the search gives a script for each of those that fail here.
finds() {
    local subject=$1 out=$work/$1 program
    "${fuzzer[$subject]}" run --runs 20000 --seed 1 --jobs 1 --out "$out" >"$out.log" 2>&1 ||
        [ $? = 1 ] || fail "the search broke: $(tail "$out.log")"
    for program in "${@:2}"; do
        if ! "${fuzzer[$subject]}" replay "corpus/$subject/known/${program%=*}.ops" >/dev/null 2>&1; then
            reported "$out" "any(.findings[]; .reproducer != null and (.signature | test(\"${program#*=}\")))"
        fi
    done
}

finds cpython collection-empties-a-list-in-slice=-on-collection printing-borrows-items=in-repr-on-repr-dead &
finds bytearray search-in-count-2=bytearray.r?find\|count\|index setting-writes-to-freed-bytes-in-set=in-set-on-index
wait $!
finds array adding-after-a-change-in-insert=reentry-in-insert adding-leaves-a-slot-unset-in-a-call-of-insert=^stray-bytes &
finds deque index-borrows-items-in-index=reentry-in-index adding-leaks-in-prepend=owner-count-in-prepend
wait $!

for subject in bytearray array deque; do
    expect 0 "${fuzzer[$subject]}" run --runs 3000 --seed 1 --jobs 1 --corpus corpus/$subject --out "$work/known-$subject"
    reported "$work/known-$subject" '.ops.as > 0 and .ops.option > 0 and .ops.call > 0'
    # Whatever the search writes, its script runs to the end.
    "${fuzzer[$subject]}" run --runs 40 --seed 1 --jobs 1 --out "$work/plain-$subject" \
        --ops "$(jq -r '.ops | del(.fail, .on, .call, .keep, .use, .fill, .empty, .feed) | keys | join(",")' "$work/$subject/report.json")" \
        >"$work/output" 2>&1 || fail "$(tail -n 40 "$work/output")"
    programs=("$work/plain-$subject"/corpus/*)
    for program in "${programs[@]:0:8}"; do
        run_script $subject "$program" || fail "the script of a $subject program fails: $(tail "$work/output")"
    done
done

# The checks on bytes can fail, and do so only where they should.
export PYTHONPATH=$PWD/tests/extensions PYTHONDONTWRITEBYTECODE=1
expect 1 "${fuzzer[bytearray]}" run --module careless --runs 4000 --seed 1 --jobs 1 --out "$work/careless"
for signature in reentry-in-careless.reads_after_callback stray-bytes-in-careless.leaves_bytes_unset \
    stale-export-in-careless.ignores_exports stale-export-in-careless.forgets_to_release \
    heap-guard-in-careless.writes_one_too_far; do
    reported "$work/careless" "any(.findings[]; .reproducer != null and (.signature | startswith(\"$signature\")))"
done
reported "$work/careless" 'all(.findings[]; .signature | test("gives_") | not)'

for line in 'option code_x' 'append a b' 'fill a 1 object'; do
    echo "$line" >"$work/lacking.ops"
    expect 2 "${fuzzer[array]}" replay "$work/lacking.ops"
    printed 'that option|nested lists|objects as elements'
done
