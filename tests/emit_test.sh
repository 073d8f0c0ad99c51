#!/bin/bash
# Reproducers build as their top comments say, pass on a sound list, and fail on a broken one with
# the message that heads each program in tests/emit/defects.
# shellcheck source=tests/lib.sh
. tests/lib.sh

export ASAN_OPTIONS=symbolize=0 PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
expect 0 make -s install PREFIX="$work/prefix"
core=$work/prefix/bin/listfuzz-core
read -ra library <<<"$(pkg-config --cflags --libs listfuzz)"
engineless=("${library[@]}" -fno-sanitize=fuzzer)
strict=(-std=c11 -Wall -Wextra -Werror)
sanitize=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
vec=tests/mutants/vec

# An archive, so that a patched file on the command line takes the place of its member.
for source in src/*.c; do
    clang-22 "${sanitize[@]}" -c "$source" -o "$work/$(basename "$source" .c).o"
done
ar rcs "$work/core.a" "$work"/*.o

# emit EXECUTABLE PROGRAM
emit() {
    "$1" emit "$2" >"$work/reproducer.c" 2>"$work/output" || fail "$(cat "$work/output")"
}

# build INPUT...
build() {
    expect 0 clang-22 "${strict[@]}" "${sanitize[@]}" -Isrc "$work/reproducer.c" "$@" -o "$work/built"
}

passes() {
    build "$@"
    expect 0 "$work/built"
}

# has_every_op EXECUTABLE PROGRAM...: they have each op that a search uses, and `emit` takes them.
# So an op that a subject has, and its table of lines lacks, fails here.
has_every_op() {
    rm -rf "$work/out"
    "$1" run --runs 300 --seed 1 --jobs 1 --out "$work/out" >"$work/output" 2>&1 || [ $? = 1 ] ||
        fail "the search broke: $(tail "$work/output")"
    local ops op
    ops=$(jq -er '.ops | keys[]' "$work/out/report.json")
    for op in $ops; do
        grep -Eq "^$op( |\$)" "${@:2}" || fail "add a step with $op to $2"
    done
    for program in "${@:2}"; do
        emit "$1" "$program"
    done
}

has_every_op "$(make -s target SUBJECT=cpython | tail -n 1)" tests/fixtures/cpython/every-op.ops \
    tests/golden/calls.ops tests/golden/statements.ops
has_every_op "$core" tests/emit/every-op.ops

while read -r callback; do
    grep -q "^on $callback " tests/emit/every-op.ops || fail "arm $callback in tests/emit/every-op.ops"
    grep -q "visit(.*\"$callback\"" "$work/reproducer.c" || fail "nothing in the core's reproducer fires $callback"
done < <(grep -o 'ON([A-Z]*)' fuzz/program/ops.def | sed 's/ON(\(.*\))/\L\1/' | sort -u)

# But for the one of an adapter's own ops, the others are for calls, whose objects have a line for each in support.py.
while read -r callback; do
    [[ $callback == @(any|visit) ]] || grep -q "next(on_$callback, idle)" fuzz/subjects/cpython/support.py ||
        fail "nothing in support.py fires $callback"
done < <(sed -n 's/^CALLBACK([A-Z_]*, "\([a-z_]*\)".*/\1/p' fuzz/program/callbacks.def)

# Without its own table, the core is an adapter like any other, and one that has nearly every op.
adapter=(fuzz/subjects/core/{adapter,audit}.c "$work/core.a")
expect 0 clang-22 -Isrc "${adapter[@]}" "${library[@]}" -o "$work/generic"
random=("$work"/out/corpus/*)
for program in tests/emit/every-op.ops "${random[@]:0:6}"; do
    emit "$core" "$program"
    passes "$work/core.a"
    emit "$work/generic" "$program"
    passes "${adapter[@]}" "${engineless[@]}"
done

# What release 0.1.0 wrote for an adapter still builds.
cp tests/emit/from-0.1.0.txt "$work/reproducer.c"
passes "$vec/vec.c" "$vec/adapter.c" "${engineless[@]}"

# by_its_header STATUS: runs the command in the reproducer's header, in $work/tree.
by_its_header() {
    cp "$work/reproducer.c" "$work/tree/this.c"
    expect "$1" env -u ASAN_OPTIONS -C "$work/tree" \
        sh -c "$(sed -n 's|^// \(clang.*\)|\1|p' "$work/reproducer.c")"
}

# A defect that only UBSan sees, which by default reports it and goes on.
mkdir "$work/tree"
cp -r src "$work/tree"
expect 0 patch -d "$work/tree" -p1 -i "$PWD/tests/mutants/planted/minimum-step-is-negated.patch"
echo 'slice b a none none min' >"$work/negated.ops"
emit "$(tests/mutants/build.sh minimum-step-is-negated | tail -n 1)" "$work/negated.ops"
by_its_header 1
printed 'runtime error'

# An adapter's reproducer of a defect that needs a callback to act.
rm -r "$work/tree/src"
cp -r src "$work/tree"
expect 0 patch -d "$work/tree" -p1 -i "$PWD/tests/mutants/planted/clear-forgets-refill.patch"
cp fuzz/subjects/core/{adapter.c,audit.[ch]} "$work/tree/src"
expect 0 clang-22 "$work"/tree/src/*.c "${library[@]}" -O0 -o "$work/generic"
emit "$work/generic" tests/emit/defects/clear-forgets-refill.ops
passes "${adapter[@]}" "${engineless[@]}"
SOURCES='src/*.c -w' by_its_header 134
printed 'Assertion .lf_owners'

for program in tests/emit/defects/*.ops; do
    defect=$(basename "$program" .ops)
    patch=tests/mutants/planted/$defect.patch
    original=$(sed -n 's|^+++ b/||p' "$patch")
    expect 0 patch --output "$work/broken.c" "$original" "$patch"
    emit "$(tests/mutants/build.sh "$defect" | tail -n 1)" "$program"
    rest=("$work/core.a")
    [[ $defect != vec-* ]] || rest=(-I"$vec" "$vec/adapter.c" "${engineless[@]}")
    passes "$original" "${rest[@]}"
    build -w "$work/broken.c" "${rest[@]}"
    if ("$work/built" || exit) >"$work/output" 2>&1; then
        fail "the reproducer of $defect does not fail"
    fi
    printed "$(sed -n '1s/^# //p' "$program")"
done

# In Python, a claim that is false shows as an AssertionError and in no other way.
expect 0 clang-22 -std=c23 -D_GNU_SOURCE -Ifuzz tests/emit/python_claims.c fuzz/subjects/cpython/{lines,script,sources,spelling}.c \
    "${engineless[@]}" -o "$work/claims"
expect 0 env -C "$work" ./claims
python=$(command -v /usr/bin/python3 || command -v python3)
for script in "$work"/true-*.py; do
    expect 0 env PYTHONMALLOC=debug "$python" "$script"
    grep -Eq '^assert |debug allocator' "$script" || fail "$script checks nothing"
done
for script in "$work"/false-*.py; do
    expect 1 env PYTHONMALLOC=debug "$python" "$script"
    printed '^AssertionError'
done
expect 0 head -n 1 "$script"
printed "Run: 'it'\\\\''s\\?import os' this.py$"
