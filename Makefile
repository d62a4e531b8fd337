# make run [MISSION=convoy] [ARGS=--seed 7]   fly a mission by agent, with no window
# make fly [MISSION=convoy]                   open the cockpit
# make wheel                                  the Python package, as dist/talkon-*.whl
# make test                                   formatting, lints and tests
# make test-python                            only the Python package's tests
# make test-reference DATA=../shared          tests against outside data
# make golden                                 renew the golden digests, once MODEL_VERSION is raised
# make test-slurm                             studies through a one-node Slurm (needs root)
# make bench                                  speed figures
# make unseen DATA=../shared                  the agent's record on generated missions
# make awkward DATA=../shared                 the same on awkward ones: gales, runways, crowds
# make bench-cockpit [ARGS=ultra]             the cost of a frame in the cockpit
# make bench-cost DATA=../shared              the CPU and memory of whole commands
# make bench-flight                           the flight model's speed beside JSBSim's
# make bench-places DATA=../shared            Andorra: the cost of its map, and missions on its roads
# make bench-python                           the environments beside jsbgym, and --agent
# make bench-rare                             oversampled rare harm against 30,000 plain runs
# make bench-study DATA=../shared             whole missions beside JSBSim, on two cores, at scale

MISSION ?= convoy
DATA ?= ../shared

BUILD_PACKAGES = gcc libc6-dev
WINDOW_BUILD_PACKAGES = pkg-config libudev-dev libasound2-dev
WINDOW_PACKAGES = libvulkan1 mesa-vulkan-drivers libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 espeak-ng
TEST_PACKAGES = shellcheck xvfb xauth xdotool umockdev chromium fonts-dejavu-core
PYTHON_FOLDERS = benches examples python tools

# Zig links against a C library as old as a cluster's.
WHEEL_OPTIONS ?= $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

# rustup puts cargo here, but a shell opened before it ran does not look.
export PATH := $(PATH):$(HOME)/.cargo/bin

.PHONY: awkward unseen run fly test lint test-reference bench bench-flight build-tools test-tools python-tools node-tools
.PHONY: bench-places bench-rare bench-cost golden test-slurm bench-study bench-cockpit window-tools
.PHONY: wheel installed-wheel test-python bench-python

run: build-tools
	cargo run --locked --release --no-default-features -- run "$(MISSION)" $(ARGS)

fly: window-tools
	cargo run --locked --release -- fly "$(MISSION)" $(ARGS)

wheel: build-tools python-tools
	rm -f dist/talkon-*.whl
	PATH="$(CURDIR)/.venv/bin:$$PATH" maturin build --release --out dist $(WHEEL_OPTIONS)

installed-wheel: wheel
	.venv/bin/pip install --quiet --force-reinstall --no-deps dist/talkon-*.whl

test: lint
	cargo test --locked
	TALKON_COMMAND="$(CURDIR)/target/debug/talkon" $(MAKE) test-python

test-python: installed-wheel
	cd .venv && bin/python -m mypy.stubtest _talkon._native
	.venv/bin/pytest --quiet $(ARGS)

lint: test-tools python-tools node-tools
	cargo fmt --all --check
	shellcheck .ci/run tools/install-packages tools/with-slurm
	.venv/bin/ruff format --check --quiet --config tools/ruff.toml $(PYTHON_FOLDERS)
	.venv/bin/ruff check --quiet --config tools/ruff.toml $(PYTHON_FOLDERS)
	.venv/bin/mypy tools examples/*.py benches/*.py python/talkon python/_talkon
	tools/node_modules/.bin/eslint --config tools/eslint.config.mjs --max-warnings 0 assets/report tests/suite/review
	tools/node_modules/.bin/tsc --project tools
	cargo clippy --locked --all-targets --test reference -- -D warnings
	cargo clippy --locked --all-targets --test reference --no-default-features -- -D warnings
	PYO3_PYTHON="$(CURDIR)/.venv/bin/python" cargo clippy --locked -p talkon-python -- -D warnings

test-reference: test-tools python-tools
	@test -d "$(DATA)/reference" || { echo "No reference data in $(DATA): set DATA=FOLDER." >&2; exit 1; }
	TALKON_DATA="$$(realpath "$(DATA)")" cargo test --locked --test reference

golden: build-tools
	cargo test --locked --no-default-features --test suite stored:: -- --ignored

test-slurm: build-tools
	@tools/install-packages slurmctld slurmd slurm-client munge
	tools/with-slurm cargo test --locked --no-default-features --test suite study::slurm -- --include-ignored

bench: build-tools python-tools
	cargo bench --locked --no-default-features

unseen: build-tools
	TALKON_DATA="$$(realpath "$(DATA)")" cargo bench --locked --no-default-features --bench unseen -- $(ARGS)

awkward: build-tools
	TALKON_DATA="$$(realpath "$(DATA)")" cargo bench --locked --no-default-features --bench awkward -- $(ARGS)

bench-cockpit: window-tools
	cargo bench --locked --bench cockpit -- $(ARGS)

bench-cost: build-tools
	@tools/install-packages time
	TALKON_DATA="$$(realpath "$(DATA)")" cargo bench --locked --no-default-features --bench cost

bench-flight: build-tools python-tools
	cargo bench --locked --no-default-features --bench flight

bench-study: build-tools python-tools
	TALKON_DATA="$$(realpath "$(DATA)")" cargo bench --locked --no-default-features --bench study -- $(ARGS)

bench-python: installed-wheel
	.venv/bin/python benches/environments.py

bench-places: build-tools
	TALKON_DATA="$$(realpath "$(DATA)")" cargo bench --locked --no-default-features --bench places -- $(ARGS)

bench-rare: build-tools
	cargo bench --locked --no-default-features --bench rare -- $(ARGS)

build-tools:
	@command -v cargo >/dev/null || { \
	    echo "Talkon needs Rust 1.95 or later, and cargo is not here. Get it from https://rustup.rs" >&2; \
	    exit 1; }
	@tools/install-packages $(BUILD_PACKAGES)

window-tools: build-tools
	@tools/install-packages $(WINDOW_BUILD_PACKAGES) $(WINDOW_PACKAGES)

test-tools: window-tools
	@tools/install-packages $(TEST_PACKAGES)

# The checkers for the report's script.
node-tools: tools/node_modules/.installed

tools/node_modules/.installed: tools/package.json
	@command -v npm >/dev/null || tools/install-packages npm
	npm install --prefix tools --silent --no-package-lock --no-audit --no-fund
	@touch $@

# Peers to compare with, what builds and tests the wheel, and the checkers for Python.
python-tools: .venv/installed

.venv/installed: tools/requirements.txt
	@tools/install-packages python3 python3-venv
	python3 -m venv .venv
	.venv/bin/pip install --quiet --requirement $<
	@touch $@
