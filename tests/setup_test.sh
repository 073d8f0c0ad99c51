#!/usr/bin/env bash
# What ci/deps and ci/check-link do on other systems, with stand-ins for apt and for the linker.
. tests/lib.sh

# Ubuntu 24.04, whose AFL++ is built on clang 17. apt knows of no package before its first update.
mkdir "$work/bin"
cat >"$work/bin/dpkg-query" <<'END'
#!/bin/sh
case $4 in afl++ | *-17-*) ;; *) echo installed ;; esac
END
cat >"$work/bin/apt-cache" <<END
#!/bin/sh
[ -e '$work/updated' ] || exit 100
case \$1 in
depends) printf '  Depends: %s\n' procps clang-17 clang ;;
show) echo 'Filename: a.deb' ;;
esac
END
cat >"$work/bin/apt-get" <<END
#!/bin/sh
echo "apt-get \$*"
touch '$work/updated'
END
printf '#!/bin/sh\nexec "$@"\n' >"$work/bin/sudo"
chmod +x "$work"/bin/*
PATH=$work/bin:$PATH expect 0 ci/deps
printed '^apt-get .* install -y --no-install-recommends afl\+\+ libclang-rt-17-dev$'

# On a bare system, a goal brings only what it needs.
printf '#!/bin/sh\n' >"$work/bin/dpkg-query"
PATH=$work/bin:$PATH expect 0 make -s deps toolchain
printed 'no-install-recommends clang g\+\+ llvm libclang-rt-dev$'
PATH=$work/bin:$PATH expect 0 make -s deps toolchain SUBJECT=jansson
printed 'no-install-recommends clang g\+\+ libjansson-dev llvm pkg-config libclang-rt-dev$'

# A linker whose programs run $FAULT at every fourth start, as an old ASan fails about that often.
cat >"$work/link" <<END
#!/bin/bash
: >'$work/starts'
cat >"\${*: -1}" <<'PROGRAM'
#!/bin/bash
echo >>'$work/starts'
((\$(wc -l <'$work/starts') % 4)) || eval "\$FAULT"
PROGRAM
chmod +x "\${*: -1}"
END
chmod +x "$work/link"
# shellcheck disable=SC2016
for FAULT in 'kill -SEGV $$' 'exec yes AddressSanitizer:DEADLYSIGNAL'; do
    export FAULT
    for flag in -fsanitize=address,undefined -fsanitize=memory; do
        expect 2 ci/check-link "$work/link" $flag
        printed 'failed at start 4 of'
        printed "sudo sysctl vm.mmap_rnd_bits=28"
        [ "$(wc -l <"$work/output")" -le 6 ] || fail "the message is buried: $(head "$work/output")"
    done
    expect 0 ci/check-link "$work/link" -fsanitize=undefined
done
FAULT='exit 126' expect 0 ci/check-link "$work/link" -fsanitize=address

# Make stops there, and again the next time. The real toolchain passes.
for _ in 1 2; do
    expect 2 make -s target BUILD="$work/build" LINKER="$work/link"
    printed 'vm.mmap_rnd_bits=32'
done
expect 0 ci/check-link clang -fsanitize=address,fuzzer
