#!/bin/sh
# Runs a package script, after fetching whatever it needs into .tools.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
PATH="$root/.tools/node/bin:$root/.tools/rust/bin:$root/node_modules/.bin:$PATH:$root/.tools/tmux/bin:$root/.tools/git/bin:$root/.tools/fd/bin:$root/.tools/zellij/bin:$root/.tools/geckodriver/bin:$root/.tools/ntfy/bin"
wasm=wasm32-unknown-unknown

has() { command -v "$1" >/dev/null 2>&1; }
fail() { echo "askform: $1" >&2 && exit 1; }

# fetch FOLDER PACKAGE...
fetch() {
	has micromamba || return 1
	folder=$1 && shift
	echo "askform: fetching $* into .tools/$folder" >&2
	micromamba create --yes --quiet --prefix "$root/.tools/$folder" --override-channels --channel conda-forge "$@" >&2
	hash -r
}

# debian PACKAGE... installs from Debian's packages, where that takes no password.
debian() {
	has apt-get && [ "$(id -u)" = 0 ] || return 1
	echo "askform: installing $*" >&2
	apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

need_rust() {
	has cargo && [ -d "$(rustc --print target-libdir --target $wasm 2>/dev/null)" ] && return
	fetch rust rust=1.96 rust-std-$wasm=1.96 || { has rustup && rustup target add $wasm; } ||
		fail "install Rust 1.88 or newer from https://rustup.rs, then run: rustup target add $wasm"
}

need_packages() {
	node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b >= 2219 ? 0 : 1)' ||
		fetch node nodejs=22 || fail "Pi needs Node.js 22.19 or newer: install it from https://nodejs.org"
	cmp -s package-lock.json node_modules/.installed-lock && return
	npm ci --ignore-scripts --include=dev >&2
	cp package-lock.json node_modules/.installed-lock
}

# An install from git has no esbuild, and loads the files one by one.
bundle() {
	has esbuild || { rm -f extensions/engine/bundle.ts && return; }
	esbuild extensions/main.ts --bundle --format=esm --packages=external '--external:../page/*' >extensions/.askform.tmp
	mv extensions/.askform.tmp extensions/engine/bundle.ts
}

build() {
	need_rust
	# Paths of this machine stay out of the file. The flags are separated by the ASCII unit separator.
	CARGO_ENCODED_RUSTFLAGS=$(printf '%s\037%s' "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$root=.") \
		cargo build --quiet --locked --package askform-wasm --package askform-wasm-page --profile wasm --target $wasm
	# Renamed into place, so that a Pi that is starting never reads half a file.
	for module in askform_wasm:askform askform_wasm_page:page; do
		cp "${CARGO_TARGET_DIR:-target}/$wasm/wasm/${module%:*}.wasm" extensions/.askform.tmp
		mv extensions/.askform.tmp "extensions/${module#*:}.wasm"
	done
	bundle
}

simulate() {
	cargo test --quiet --locked --profile simulation --package askform-testutils --test simulation
}

run_tests() {
	has git || fetch git git || fail "the tests need git: install it with your package manager"
	has tmux || fetch tmux tmux || fail "the tests need tmux: install it with your package manager"
	has fd || has fdfind || fetch fd fd-find || fail "the tests need fd: install it with your package manager"
	has chromium || has chromium-browser || has google-chrome || [ -n "${CHROMIUM:-}" ] || debian chromium ||
		fail "the tests need Chromium: install it with your package manager, or name it in \$CHROMIUM"
	has zellij || fetch zellij zellij || fail "the tests need zellij: install it with your package manager"
	has ntfy || fetch ntfy ntfy || fail "the tests need ntfy: install it with your package manager"
	has geckodriver || fetch geckodriver geckodriver || fail "the tests need geckodriver: install it with your package manager"
	{ { has firefox-esr || has firefox; } && has WebKitWebDriver && has xvfb-run && has caddy && has zbarimg; } ||
		debian firefox-esr webkit2gtk-driver xvfb xauth caddy zbar-tools ||
		fail "the tests need Firefox, WebKitWebDriver, xvfb-run, Caddy and zbarimg: install them with your package manager"
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --quiet --locked --workspace --all-targets --test simulation -- -D warnings
	cargo clippy --quiet --locked --package askform-wasm --package askform-wasm-page --package askform-tab --features askform-tab/abi --target $wasm -- -D warnings
	cargo clippy --quiet --locked --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
	biome ci --error-on-warnings
	tsc
	node scripts/assets.ts --check
	# The terminal tests mostly wait, so more of them run at once than there are cores.
	cargo test --quiet --locked --workspace -- --test-threads 4
	simulate
	[ -d tests/oldest-pi/node_modules ] || npm ci --ignore-scripts --prefix tests/oldest-pi >&2
	node --test --test-concurrency=2 --test-timeout=900000 --test-reporter=spec "tests/*.test.ts"
}

# The agents run with no network but loopback, in a namespace of their own.
test_agents() {
	has tmux || fetch tmux tmux || fail "the tests need tmux: install it with your package manager"
	{ has ip && has ps; } || debian iproute2 procps || fail "the agents' tests need Linux, with ip and ps"
	cargo build --quiet --locked --package askform
	cmp -s tests/agents/package-lock.json tests/agents/node_modules/.installed-lock || npm ci --prefix tests/agents >&2
	cp tests/agents/package-lock.json tests/agents/node_modules/.installed-lock
	[ "$(id -u)" = 0 ] && isolation=--net || isolation="--map-root-user --net"
	unshare $isolation sh -c 'ip link set lo up && exec "$@"' - \
		node --test --test-concurrency=2 --test-timeout=900000 --test-reporter=spec "$@" "tests/agents/*.test.ts"
}

task=$1 && shift
case $task in
build) build ;;
start) need_packages; build; exec pi --extension "$root" "$@" "/rich-questions demo" ;;
test) need_packages; build; run_tests ;;
test:agents) need_rust; need_packages; test_agents "$@" ;;
simulate) need_rust; simulate ;;
generate)
	need_rust
	UPDATE_GENERATED=1 cargo test --quiet --package askform-wasm --package askform-testutils generated
	need_packages; node scripts/assets.ts; build; cargo build --quiet --package askform; node scripts/picture.ts
	;;
release) need_packages; sh scripts/release.sh "$@" ;;
bench) need_packages; build; cargo build --quiet --release --package askform; node bench/main.ts "$@" ;;
esac
