#!/usr/bin/env bash
# Code that is handed a list: planted defects, their mended twin, and Debian's packages.
# shellcheck source=tests/lib.sh
. tests/lib.sh

python=/usr/bin/python3
fuzzer=$(make -s target SUBJECT=cpython PYTHON=$python | tail -n 1)
read -ra includes < <(pkg-config --cflags python3)

build() {
    mkdir "$work/$1"
    clang-22 -O2 -g -shared -fPIC "${includes[@]}" "${@:2}" tests/extensions/planted.c -o "$work/$1/planted.so"
}

# Each script fails by the command in its first line, and passes with the mended twin.
check_scripts() {
    local script command
    for script in "$1"/findings/*/reproducer.py; do
        command=$(sed -n '1s/.*Run: \(.*\) this.py$/\1/p' "$script")
        [[ $script == */hang-* ]] || ! sh -c "$command $script" >/dev/null 2>&1 || fail "$script passes"
        [ $# = 1 ] || expect 0 env PYTHONPATH="$2" PYTHONMALLOC=debug $python "$script"
    done
}

build planted
build mended -DMENDED
PYTHONPATH=$work/mended "$fuzzer" run --module planted --runs 60000 --seed 1 --jobs 1 \
    --out "$work/twin" >"$work/twin.log" 2>&1 &
twin=$!
expect 1 env PYTHONPATH="$work/planted" "$fuzzer" run --module planted --runs 70000 --seed 1 --jobs 1 \
    --out "$work/all"
printed 'replay: .* replay --trace --module=planted '
defects=(stale_size stale_buffer borrowed_item borrowed_pair trusted_strings inside_a_dict by_keyword
    second_list overflows_when_longer unfilled_result releases_before_storing spins_when_shorter dumps
    returns_borrowed steals_argument leaks_on_error unchecked_allocation leaks_without_memory
    returns_none_borrowed fails_silently ignores_error outgrows_capacity recurses_for_ever
    behind_a_word trusts_encoding overstates_its_result Cursor Label Finder.find)
for name in "${defects[@]}"; do
    reported "$work/all" "any(.findings[]; .reproducer != null and (.group | test(\"-in-planted.${name%s}\")))"
done
reported "$work/all" '[.findings[] | select(.signature | test("planted.dump")) | .group] | unique | length == 1'
reported "$work/all" 'all(.findings[]; .signature | test("remembers|registers") | not)'
[ "$(wc -l <"$work/all/findings/reentry-in-planted.stale_size-on-index/reproducer.py")" -le 12 ] ||
    fail "the script for stale_size is over 12 lines"
check_scripts "$work/all" "$work/mended"
wait $twin || fail "the mended twin is not clean: $(tail -n 40 "$work/twin.log")"
reported "$work/twin" '(.callables | length > 25) and all(.callables[]; .reached)'

# What is listed as known passes, and only that.
mkdir -p "$work/corpus/known"
cp "$work/all/findings/reentry-in-planted.stale_size-on-index/program.ops" "$work/corpus/known/size.ops"
limits=(--runs 3000 --seed 1 --jobs 1 --corpus "$work/corpus")
export PYTHONPATH=$work/planted
expect 0 "$fuzzer" run --module planted.stale_size "${limits[@]}" --out "$work/known"
printed 'no new findings, 1 known'
expect 1 ci/listfuzz-ci change "$fuzzer" --module planted.stale_size,planted.stale_buffer "${limits[@]}" \
    --out "$work/change"
reported "$work/change" 'all(.findings[]; .known == (.signature | test("stale_size")))'

# As a plain libFuzzer target, it leaves the input that it dies of where it was started.
mkdir "$work/engine"
expect 77 env -C "$work/engine" "$fuzzer" -seed=1 -runs=100000 --module planted.stale_size
expect 1 "$fuzzer" replay --module planted "$work"/engine/crash-*

# An extension with ASan and coverage counters gets both.
build sanitized -fsanitize=address,fuzzer-no-link
export PYTHONPATH=$work/sanitized
expect 2 "$fuzzer" run --module planted --out "$work/unloaded"
printed "needs ASan's runtime in LD_PRELOAD"
asan=$(clang-22 -print-runtime-dir)/libclang_rt.asan
asan=$(compgen -G "$asan-$(uname -m).so" || echo "$asan.so")
expect 1 env LD_PRELOAD="$asan" "$fuzzer" run --module planted.stale_buffer --first --jobs 1 --seed 1 \
    --out "$work/asan"
reported "$work/asan" 'any(.findings[]; .reproducer != null)'
grep -q 'heap-use-after-free.*planted.c:[0-9]*' "$work"/asan/findings/*/report.txt || fail "ASan names no line"
expect 0 env LD_PRELOAD="$asan" "$fuzzer" --module planted.remembers_some -runs=10
printed 'Loaded 1 modules +\([0-9]{3,} inline 8-bit counters\)'
build counted -fsanitize=fuzzer-no-link
expect 0 env PYTHONPATH="$work/counted" "$fuzzer" --module planted.remembers_some -runs=10
printed 'Loaded 1 modules +\([0-9]{3,} inline 8-bit counters\)'
unset PYTHONPATH

for package in ujson rapidjson; do
    expect 1 "$fuzzer" run --module $package.dumps --runs 3000 --seed 1 --jobs 1 --out "$work/$package"
    reported "$work/$package" 'any(.findings[]; .reproducer != null and (.signature | test("^reentry")))'
    check_scripts "$work/$package"
done

for program in corpus/extensions/known/*.ops; do
    name=$(basename "$program")
    expect 1 "$fuzzer" replay --module "${name%%-*}" "$program"
done
