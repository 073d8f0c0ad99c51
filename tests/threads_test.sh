#!/usr/bin/env bash
# Races in an array with a lock: each planted one is found and reproduced, and its twin is clean.
# shellcheck source=tests/lib.sh
. tests/lib.sh

unset MAKEFLAGS MFLAGS BITS CC ENGINE SAN SUBJECT

# build SANITIZERS ARGUMENT...
build() {
    expect 0 make -s -j2 install SAN="$1" PREFIX="$work/$1"
    read -ra flags < <(PKG_CONFIG_PATH="$work/$1/lib/pkgconfig" pkg-config --cflags --libs listfuzz)
    expect 0 clang-22 tests/adapters/locked.c "${@:2}" "${flags[@]}" -o "$work/locked"
}

# search STATUS ARGUMENT...
search() {
    rm -rf "$work/out"
    expect "$1" "$work/locked" run --seed 1 --jobs 1 --out "$work/out" "${@:2}"
}

# finds DEFECT SIGNATURE: with a reproducer that fails. Its program passes once the defect is mended.
finds() {
    PLANTED=$1 search 1 --first --runs 20000
    reported "$work/out" ".findings[0] | .reproducer != null and .steps <= 12 and (.signature | test(\"$2\"))"
    "$work/locked" replay "$work"/out/findings/*/program.ops >/dev/null || fail "$1 fails once it is mended"
}

# The last reproducer fails, and passes once the defect is mended.
reproduces() {
    expect 0 clang-22 "$work"/out/findings/*/reproducer.c tests/adapters/locked.c "${flags[@]}" -fno-sanitize=fuzzer -o "$work/alone"
    PLANTED=$1 expect 1 sh -c "$work/alone || exit 1"
    expect 0 "$work/alone"
}

build address,undefined
search 0 --runs 1500
reported "$work/out" '.ops.join > 1000 and .ops.erase > 0'
search 0 --runs 100 --ops append,pop
reported "$work/out" '.ops.join == null'
for defect in append-relocks-after-growing append-keeps-an-old-length append-fills-its-slot-late \
    get-takes-no-lock get-reads-after-unlocking set-relocks-before-storing pop-checks-too-early \
    clear-leaves-a-freed-buffer extend-leaves-its-source-unlocked copy-takes-no-lock; do
    finds $defect "^race-in-.*(${defect%%-*}|grow)"
done
finds clear-goes-one-at-a-time '^race-in-.*clear.*-atomicity$'
printed 'which failed in 3 of 3 runs'
reproduces clear-goes-one-at-a-time
# Locks go by address here, so a deadlock that is met first may not come back in a fresh process.
PLANTED=swap-locks-in-any-order search 1 --runs 3000 --ops new,swap,thread
reported "$work/out" 'any(.findings[]; .signature == "race-in-swap-and-swap-deadlock" and .reproducer != null)'
printed 'actual: +thread 1 waits for a lock in [a-z]+, and thread 2 waits for a lock in [a-z]+$'

# The same program goes the same way each time.
for _ in 1 2 3 4 5; do
    PLANTED=swap-locks-in-any-order expect 1 "$work/locked" replay "$work"/out/findings/race-*/program.ops
done

# What needs no second thread is reported without one.
printf 'new a 5\nthread 1\n do reverse a\nthread\n do pop a\njoin\n' >"$work/needless.ops"
PLANTED=reverse-is-wrong expect 0 "$work/locked" shrink "$work/needless.ops" -o "$work/plain.ops"
! grep -q thread "$work/plain.ops" || fail "the threads are still there: $(cat "$work/plain.ops")"

# A call that one order would make a misuse is left out.
printf 'new a 1\nthread\n do erase a 0\n do get a 0\nthread\n do clear a\njoin\n' >"$work/misuse.ops"
expect 0 "$work/locked" replay "$work/misuse.ops"
printed 'the .erase. on line 3 was skipped'

build address,undefined -DSEMAPHORES
search 0 --runs 200
# The threads can overlap here, so the first finding need not be the same each time.
PLANTED=get-takes-no-lock search 1 --runs 600
reported "$work/out" 'any(.findings[]; .reproducer != null and (.signature | test("^race-in-.*get")))'

build thread
search 0 --runs 600
finds statistic-is-unlocked '^race-in-reserve-and-reserve'
printed '^new finding: data-race in reserve'
reproduces statistic-is-unlocked
printf 'get a 0\nappend a 0\n' >"$work/kept.ops"
PLANTED=get-keeps-its-lock expect 1 "$work/locked" replay "$work/kept.ops"
printed 'hang in '

for kind in C11_MUTEX ATOMIC_FLAG; do
    build thread -D$kind
    search 0 --runs 100
    PLANTED=pop-checks-too-early search 1 --runs 300 --ops new,pop,clear,thread
    reported "$work/out" 'any(.findings[]; .signature | test("^race-in-.*pop"))'
done

# The second thread spins for ever, on a lock that the first has kept.
printf 'thread\n do get a 0\nthread\n do append a 0\njoin\n' >"$work/kept.ops"
PLANTED=get-keeps-its-lock expect 1 timeout -s KILL 60 "$work/locked" replay "$work/kept.ops"
printed 'hang in '
