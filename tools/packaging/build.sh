#!/usr/bin/env bash
# Packs the programs for //tools:package.
#
#   build.sh MCA MCA_HOST OUT.tar.gz OUT.deb FILE...
#
# Each FILE is a path from the project's root.
set -euo pipefail
mca=$1 host=$2 tarball=$3 deb=$4
shift 4
version=$("$mca" --version | sed -nE '1s/^mca ([0-9.]+),.*/\1/p')

umask 022
# The same inputs give the same bytes.
export SOURCE_DATE_EPOCH=0
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"
prefix=$root/usr
docs=$prefix/share/doc/mca

mkdir -p "$prefix"/{bin,lib/mca/bin,share/man/man1} "$root/DEBIAN"
strip -o "$prefix/bin/mca" "$mca"
strip -o "$prefix/bin/mca-host" "$host"
chmod 755 "$prefix"/bin/*
# Not on the PATH, so that it hides llvm-mca only for those who ask.
ln -s ../../../bin/mca "$prefix/lib/mca/bin/llvm-mca"

for file; do
  case $file in
    models/*) install -Dm644 "$file" "$prefix/share/mca/$file" ;;
    *.bash) install -Dm644 "$file" "$prefix/share/bash-completion/completions/mca" ;;
    *) install -Dm644 "$file" "$docs/$file" ;;
  esac
done
for library in llvm-22-dev libabsl-dev zlib1g-dev libzstd-dev libc6-dev libstdc++6; do
  install -Dm644 "/usr/share/doc/$library/copyright" "$docs/licences/${library%-dev}"
done

{
  cat <<ROFF
.TH MCA 1 "" "mca $version"
.SH NAME
mca \\- how many cycles a loop of machine code takes on a CPU, and why
.SH SYNOPSIS
.B mca
[\\fIoptions\\fR] [\\fIfile\\fR...]
.SH DESCRIPTION
Finds the loops in assembly, a listing, a binary or hexadecimal bytes, and simulates them on a CPU's pipeline.
Without a file, it reads standard input. A flag takes one dash or two. The manual is in share/doc/mca.
.SH OPTIONS
ROFF
  "$prefix/bin/mca" --help | sed -nE '1,/^OPTIONS:/d; /^EXAMPLES:/,$d; s/\\/\\e/g
    s/^([A-Z].*):$/.SS \1/p
    s/^ +([-=].*[^ ]) +- +(.*)/.TP\n\\fB\1\\fR\n\\\&\2/p' | sed 's/-/\\-/g'
  printf '.SH EXIT STATUS\n0 on success, 1 for bad flags or input, 2 if a loop exceeds \\-max\\-cycles or \\-max\\-slowdown.\n'
} | gzip -9n >"$prefix/share/man/man1/mca.1.gz"

cat >"$root/DEBIAN/control" <<CONTROL
Package: mca
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The mca project
Section: devel
Priority: optional
Description: machine-code analyser
 Says how many cycles a loop takes on a CPU, what limits it, and what would help.
CONTROL

tar -C "$prefix" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -c bin lib share | gzip -n >"$tarball"
dpkg-deb -Zgzip --root-owner-group --build "$root" "$deb" >/dev/null
