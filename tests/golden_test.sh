#!/usr/bin/env bash
# Saved programs must keep their meaning. So golden files are added, but never changed.
# shellcheck source=tests/lib.sh
. tests/lib.sh
core=$(make -s target)
golden=tests/golden

for trace in "$golden"/*.trace; do
    name=${trace%.trace}
    rm -rf "$work/packed"
    "$core" pack "$name.ops" -o "$work/packed" >/dev/null
    cmp "$work"/packed/* "$name.bin" || fail "$name.ops no longer packs to the same bytes"
    "$core" show "$name.bin" | diff - "$name.ops" || fail "$name.bin shows as other text"
    "$core" replay --trace "$name.bin" | diff - "$trace" || fail "$name.bin runs differently"
done
"$core" show $golden/every-byte.bin | diff - $golden/every-byte.ops || fail "raw bytes decode differently"

# What a callable does is the interpreter's business, and so are capacities. These have no trace.
for pair in calls:cpython statements:cpython exports:array ends:deque; do
    name=$golden/${pair%:*}
    subject=$(make -s target SUBJECT="${pair#*:}" | tail -n 1)
    rm -rf "$work/packed"
    "$subject" pack "$name.ops" -o "$work/packed" >/dev/null
    cmp "$work"/packed/* "$name.bin" || fail "$name.ops no longer packs to the same bytes"
    "$subject" show "$name.bin" | diff - "$name.ops" || fail "$name.bin shows as other text"
    expect 0 "$subject" replay "$name.ops"
done

for op in $("$core" --help | sed -n '/^Ops/,$s/^[ -] \([a-z_]*\).*/\1/p'); do
    grep -Eq "^ *(maybe )?(do )?$op\b" $golden/*.ops || fail "no golden step uses '$op'; docs/design.md says how to add one"
done
