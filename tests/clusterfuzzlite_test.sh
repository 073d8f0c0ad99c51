#!/usr/bin/env bash
# Runs .clusterfuzzlite/build.sh with the service's variables, and applies its build check's limits.
. tests/lib.sh

declare -A sanitizer_flags=(
    [address]='-fsanitize=address -fsanitize-address-use-after-scope'
    [undefined]='-fsanitize=array-bounds,bool,null,shift,signed-integer-overflow,unsigned-integer-overflow,vla-bound -fno-sanitize-recover=array-bounds,bool,null,shift,signed-integer-overflow,vla-bound'
    [memory]='-fsanitize=memory -fsanitize-memory-track-origins'
)
# The least and the most calls into __asan, __msan and __ubsan.
declare -A limits=(
    [address]='calls[asan] >= 1000 && calls[msan] <= 3 && calls[ubsan] <= 200'
    [undefined]='calls[asan] == 0 && calls[msan] <= 3 && calls[ubsan] >= 168'
    [memory]='calls[asan] == 0 && calls[msan] >= 1000 && calls[ubsan] <= 200'
)
export UBSAN_OPTIONS=silence_unsigned_overflow=1

for sanitizer in address undefined memory; do
    flags="-O1 -fno-omit-frame-pointer -gline-tables-only ${sanitizer_flags[$sanitizer]} -fsanitize=fuzzer-no-link"
    out=$work/$sanitizer
    mkdir "$out"
    # WORK is in the tree, so that a second test builds only what changed.
    expect 0 env -u MAKEFLAGS SANITIZER="$sanitizer" CC=clang-22 CXX=clang++-22 CFLAGS="$flags" CXXFLAGS="$flags" \
        LIB_FUZZING_ENGINE=-fsanitize=fuzzer SRC=/nowhere OUT="$out" WORK="$PWD/build/clusterfuzzlite-$sanitizer" \
        bash -eu .clusterfuzzlite/build.sh
    target=$out/listfuzz-core
    [ "$(grep -rl LLVMFuzzerTestOneInput "$out")" = "$target" ] || fail "$sanitizer: not one target"
    [ -s "$target.options" ] || fail "$sanitizer: no options file"

    expect 0 "$target" -seed=1337 -runs=4
    printed 'Done 4 runs'
    printed 'Loaded 1 modules +\([0-9]{3,} inline 8-bit counters'

    objdump -d "$target" | grep -oE 'call[q ]+[0-9a-f]+ <__(a|m|ub)san' >"$work/calls"
    declare -A calls
    for runtime in asan msan ubsan; do
        calls[$runtime]=$(grep -c "__$runtime" "$work/calls" || true)
    done
    (("${limits[$sanitizer]}")) || fail "$sanitizer: $(declare -p calls) breaks ${limits[$sanitizer]}"

    unzip -q "${target}_seed_corpus.zip" -d "$out/seeds"
    seeds=("$out"/seeds/*)
    expect 0 "$target" -runs=100 "${seeds[0]}"
    expect 0 "$target" -seed=1 -runs=$((${#seeds[@]} + 300)) -len_control=0 -artifact_prefix="$out/" "$out/seeds"
    printed "seed corpus: files: ${#seeds[@]} "
done
