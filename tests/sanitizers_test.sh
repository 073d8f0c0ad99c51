#!/usr/bin/env bash
# Each build catches the faults of its kind and no others, and the toolchain's choices hold.
. tests/lib.sh

make=(make -s --no-print-directory SUBJECT=core)
printf 'new a 2\nreverse a\n' >"$work/reverse.ops"

declare -A report=(
    [read-past-block]='AddressSanitizer: heap-buffer-overflow'
    [int-overflow]='runtime error: signed integer overflow'
    [size-overflow]='runtime error: signed integer overflow'
    [uninitialised]='MemorySanitizer: use-of-uninitialized-value'
)
both='read-past-block int-overflow'
declare -A catches=(
    [SAN=address,undefined]=$both [CC=gcc]=$both [BITS=32]="$both size-overflow"
    [SAN=address]=read-past-block [SAN=undefined]=int-overflow [SAN=memory]=uninitialised [SAN=none]=''
)
for configuration in $(ci/configurations); do
    target=$("${make[@]}" -j"$(nproc)" target "$configuration" SUBJECT_VARIANT=-faults \
        SUBJECT_SOURCES="$(echo src/*.c fuzz/subjects/core/{adapter,audit}.c tests/fixtures/sanitizer_faults.c)" \
        LDFLAGS=-Wl,--wrap=lc_list_reverse | tail -n 1)
    for fault in "${!report[@]}"; do
        if [[ " ${catches[$configuration]} " == *" $fault "* ]]; then
            expect 1 env FAULT="$fault" "$target" replay "$work/reverse.ops"
            printed "${report[$fault]}"
            printed '^FAILED .* in reverse'
        else
            expect 0 env FAULT="$fault" "$target" replay "$work/reverse.ops"
        fi
    done
done

# AFL++ defines some of ASan's functions, which must not be taken for ASan.
printf 'append a 0\n' >"$work/append.ops"
for sanitizer in none undefined; do
    expect 1 "$(tests/mutants/build.sh vec-terminator-overruns ENGINE=afl SAN=$sanitizer | tail -n 1)" \
        replay "$work/append.ops"
    printed '^FAILED .*: heap-guard in'
done

expect 0 "${make[@]}" sanitizers
printed '^SAN=memory +(replayed: [1-9][0-9]* )?ok'
printed '^CC=gcc +(replayed: [1-9][0-9]* )?ok'
mkdir "$work/bad"
echo 'no such op' >"$work/bad/bad.ops"
expect 2 "${make[@]}" sanitizers CORPUS="$work/bad"
printed 'bad.ops:1'

[ "$("${make[@]}" target SAN=ubsan+asan)" = "$("${make[@]}" target SAN=address,undefined)" ] ||
    fail "two spellings of SAN gave two builds"
for bad in SAN=address,thread SAN=address,memory SAN= BITS=16 ENGINE=other SUBJECT=other; do
    expect 2 "${make[@]}" target "$bad"
    printed "(bad|unknown) ${bad%=*} '${bad#*=}'"
done
expect 2 "${make[@]}" target CC=clang-0
printed '^clang-0 is missing: install the package clang-0'
expect 2 "${make[@]}" fuzz CC=gcc OUT="$work/out"
printed 'needs a build with libFuzzer'

odd="$work/it's \"a\" \$name.ops"
cp "$work/reverse.ops" "$odd"
expect 0 "${make[@]}" repro FILE="$odd"
printed '^ok '

# What a change rebuilds, in a copy of the core.
. tests/fixtures/defect.sh
mend_core
make_copy target SAN=none >/dev/null
rebuilt() {
    touch "$work/before"
    make_copy target SAN=none "$@" >/dev/null
    find "$work/build" -name '*.o' -newer "$work/before" -printf '%f\n'
}
[ -z "$(rebuilt)" ] || fail "an unchanged tree was rebuilt"
touch "$work/src/mergesort.h"
objects=$(rebuilt)
[[ $objects == *mergesort.o* && $objects != *items.o* ]] || fail "a changed header rebuilt: $objects"
[[ $(rebuilt COVERAGE_FLAGS=-DCHANGED) == *items.o* ]] || fail "a changed flag rebuilt nothing"

# `make -j deps` and another goal where clang is missing, with stand-ins for apt: that goal waits.
mkdir "$work/bin"
cat >"$work/bin/dpkg-query" <<'END'
#!/bin/sh
[ "$4" != clang-22 ] && echo installed
END
cat >"$work/bin/apt-get" <<END
#!/bin/sh
echo "apt-get \$*"
case "\$*" in *install*) sleep 0.5 && ln -s '$(command -v clang-22)' '$work/bin/clang-late' ;; esac
END
printf '#!/bin/sh\nexec "$@"\n' >"$work/bin/sudo"
chmod +x "$work"/bin/*
PATH=$work/bin:$PATH expect 0 make_copy -j4 deps toolchain CC=clang-late
printed '^apt-get .* install -y --no-install-recommends clang-22$'
