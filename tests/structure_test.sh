#!/usr/bin/env bash
# The shape that docs/design.md promises.
# shellcheck source=tests/lib.sh
. tests/lib.sh

# One line for each include of the harness: the includer and the included, both without .c or .h.
(cd fuzz && grep -rHo --include='*.[ch]' '^#include "[a-z_]*/[a-z_0-9/]*\.h' .) |
    sed 's|^\./||; s|\.[ch]:#include "| |; s|\.h$||' >"$work/includes"
[ "$(wc -l <"$work/includes")" -gt 100 ] || fail "found too few includes to judge"
tsort "$work/includes" >/dev/null || fail "those files include each other in a circle"

awk -v order='program run/model run/ops run search reproducer campaign cli subjects' '
    function level(file,    i) {
        for (i = 1; i <= count; i++) if (index(file, folders[i] "/") == 1) return i
    }
    BEGIN { count = split(order, folders) }
    level($1) < level($2) { print $1 " includes " $2; upwards = 1 }
    END { exit upwards }' "$work/includes" || fail "includes must run downwards"

sed -n 's/^\(OP\|MODIFIER\)(\([A-Z_]*\), \([a-z_]*\),.*/\2 \3/p' fuzz/program/ops.def >"$work/ops"
[ "$(wc -l <"$work/ops")" -ge 48 ] || fail "found too few ops to judge"
while read -r constant name; do
    files=$(grep -rlE --exclude-dir=subjects "\b((LF_OP|LINE)_$constant\b|(OP|MODIFIER)\($constant,|LF_RECORD\($name,)" fuzz)
    [ "$(wc -l <<<"$files")" -le 4 ] || fail "'$name' is named in more than four files: $files"
done <"$work/ops"

# An op with a row and nothing else is refused by the compiler and by the linker.
cp -r Makefile ci fuzz invariants src tests "$work/"
sed -i 's/^#undef OP/OP(SHUFFLE, shuffle, "shuffle", (LIST), reverse, .traits = 0)\n&/' "$work/fuzz/program/ops.def"
expect 2 make -C "$work" -s -j2 target SAN=none CFLAGS=-O0
printed LINE_SHUFFLE
sed -i '1i #define LINE_SHUFFLE ""' "$work/fuzz/reproducer/adapter.c"
expect 2 make -C "$work" -s -j2 target SAN=none CFLAGS=-O0
printed lf_record_of_shuffle
