#!/bin/sh
# Builds the binary for every platform on one Linux machine, and packs them into dist/. Arguments name fewer targets.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
all="x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-apple-darwin aarch64-apple-darwin"
targets=${*:-$all}
PATH="$root/.tools/cross/bin:$root/.tools/zig/bin:$PATH"

if [ ! -d .tools/cross ] && command -v micromamba >/dev/null; then
	micromamba create --yes --quiet --prefix .tools/cross --override-channels --channel conda-forge \
		rust=1.94 $(for target in $all; do echo "rust-std-$target=1.94"; done)
fi
[ -d .tools/cross ] || rustup target add $targets
# Zig links for every target, with no SDK.
[ -x .tools/zig/bin/cargo-zigbuild ] || { python3 -m venv .tools/zig && .tools/zig/bin/pip install --quiet cargo-zigbuild==0.24.1 ziglang==0.15.2; }

# Paths of this machine stay out of the files. The flags are separated by the ASCII unit separator.
CARGO_ENCODED_RUSTFLAGS=$(printf '%s\037%s' "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$root=.")
export CARGO_ENCODED_RUSTFLAGS CARGO_TARGET_DIR=target/cross CARGO_ZIGBUILD_PYTHON_PATH="$root/.tools/zig/bin/python3"
binaries=
for target in $targets; do
	case $target in
	*-linux-gnu) for_system="--target $target.2.17" ;; # The oldest glibc.
	*) for_system="--target $target -- -L framework=scripts/frameworks" ;;
	esac
	cargo-zigbuild rustc --quiet --locked --release --package askform --bin askform $for_system
	binaries="$binaries $target=target/cross/$target/release/askform"
done
rm -rf dist
node scripts/pack.ts dist $binaries
