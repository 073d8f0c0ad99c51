#!/usr/bin/env bash
# Fuzzes the text and byte readers.
# shellcheck source=tests/lib.sh
. tests/lib.sh
fuzzer=$(make -s parser-fuzzer)
mkdir "$work/corpus"
cat tests/golden/{every-op,calls}.ops | split -l 2 - "$work/corpus/"
tail -c +9 tests/golden/calls.bin >"$work/corpus/calls"
printf 'versions 3.8 to 3.12.4\r\n\xef\xbb\xbfNEW a len + 1 # x' >"$work/corpus/odd"
printf '\2\0\7\0\31\0\0\0\330\4\0\0\10\4free\0\1\0\1\0\6\0\0\0\11\1\3' >"$work/corpus/version-2"
expect 0 "$fuzzer" -runs=40000 -seed=1 -max_len=120 -artifact_prefix="$work/" "$work/corpus"
printed '^Done 40000 runs'
