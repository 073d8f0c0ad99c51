#!/usr/bin/env bash
# What ci/deps and the checks of the toolchain do on other systems, with stand-ins for apt and the compiler.
. tests/lib.sh

# apt knows of no package before its first update.
mkdir "$work/bin"
cat >"$work/bin/dpkg-query" <<'END'
#!/bin/sh
case $4 in afl++ | g++-multilib) ;; *) echo installed ;; esac
END
cat >"$work/bin/apt-cache" <<END
#!/bin/sh
[ -e '$work/updated' ] && echo 'Filename: a.deb'
END
cat >"$work/bin/apt-get" <<END
#!/bin/sh
echo "apt-get \$*"
touch '$work/updated'
END
printf '#!/bin/sh\nexec "$@"\n' >"$work/bin/sudo"
chmod +x "$work"/bin/*
PATH=$work/bin:$PATH expect 0 ci/deps
printed '^apt-get .* install -y --no-install-recommends afl\+\+ g\+\+-multilib$'

# On a bare system, a goal brings only what it needs.
printf '#!/bin/sh\n' >"$work/bin/dpkg-query"
PATH=$work/bin:$PATH expect 0 make -s deps toolchain
printed 'no-install-recommends clang-22 g\+\+ libclang-rt-22-dev llvm-22$'
PATH=$work/bin:$PATH expect 0 make -s deps toolchain SUBJECT=jansson
printed 'no-install-recommends clang-22 g\+\+ libclang-rt-22-dev libjansson-dev llvm-22 pkg-config$'
PATH=$work/bin:$PATH expect 0 ci/deps fuzz CC=clang-19
printed 'no-install-recommends clang-19 g\+\+ libclang-rt-19-dev llvm-19$'
PATH=$work/bin:$PATH expect 2 make -s deps fuz
printed 'nothing to install'

# A compiler that is too old stops Make with one line, and again the next time.
for _ in 1 2; do
    expect 2 make -s target BUILD="$work/build" CC='clang-22 -U__clang_major__ -D__clang_major__=18'
    printed 'is too old: listfuzz needs clang 19 or GCC 16'
done
expect 2 ci/check-version gcc -U__GNUC__ -D__GNUC__=15
expect 0 ci/check-version gcc

expect 2 ci/check-link clang-22 -fsanitize=fuzzer -resource-dir "$work/clang/22"
printed 'install the package libclang-rt-22-dev'
