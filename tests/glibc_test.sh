#!/usr/bin/env bash
# The core's target calls nothing that glibc 2.31, which OSS-Fuzz builds with, lacks.
. tests/lib.sh
export LC_ALL=C

# A function that glibc moved or changed keeps its old version too, so its oldest one is its age.
for library in libc.so.6 libm.so.6; do
    objdump -T "$(clang-22 -print-file-name=$library)"
done | awk '
    match($0, /GLIBC_2\.[0-9]+/) && !/\*UND\*/ {
        minor = substr($0, RSTART + 8, RLENGTH - 8) + 0
        if (!($NF in oldest) || minor < oldest[$NF]) oldest[$NF] = minor
    }
    END { for (name in oldest) if (oldest[name] > 31) print name }' |
    # An older glibc has these in its static part, and its headers do not choose the C23 forms.
    sed -E '/^([fl]?stat|fstatat)(64)?$/d; /^mknod(at)?$/d; /^__isoc23_/d' >"$work/new"

too_new() {
    nm --undefined-only "$@" | awk 'NR == FNR { new[$1] } NR != FNR && $2 in new { print $2 }' \
        <(echo none && cat "$work/new") - | sort -u | xargs
}

target=$(make -s target | tail -n 1)
mapfile -t objects < <(find "${target%/*}"/{src,fuzz} -name '*.o')
found=$(too_new build/library-clang-22/liblistfuzz.a "${objects[@]}")
[ -z "$found" ] || fail "glibc 2.31 lacks: $found"

# The check itself sees such a call, wherever this machine's glibc has it.
if grep -qx sigdescr_np <(nm -Dj --without-symbol-versions "$(clang-22 -print-file-name=libc.so.6)"); then
    echo 'void sigdescr_np(void), dlsym(void), stat(void); void f(void) { sigdescr_np(); dlsym(); stat(); }' |
        clang-22 -w -x c -c - -o "$work/new.o"
    [ "$(too_new "$work/new.o")" = sigdescr_np ] || fail "the check gave: $(too_new "$work/new.o")"
fi
