#!/usr/bin/env bash
# The `lockstep` that pip puts on the PATH. It names no interpreter and no absolute path, so the
# environment can be moved.

self=$(readlink -f -- "$0")
root=${self%/*/*}
newest=
# Under ~/.local, several Pythons may each have the package. This script came with the latest.
for packages in "$root" "$root"/lib{,64}/{python,pypy}*/{site,dist}-packages; do
    command=$packages/lockstep/prefix/bin/lockstep
    [[ $command -nt $newest ]] && newest=$command
done
if [[ -z $newest ]]; then
    echo "lockstep: the package lockstep-kernels is not under $root; install it again" >&2
    exit 2
fi
exec -a "$0" "$newest" "$@"
