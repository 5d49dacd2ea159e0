# `make run` and `make test` are all that a fresh machine with Rust needs.

.PHONY: run dist bench test test-bench test-stack test-stack-short test-openapi
.PHONY: built lint queries check-queries postgres

TARGET = $(or $(CARGO_TARGET_DIR),target)
RELEASE = cargo build --release --locked --package gps-server --package gps-cli

# Builds gps and gps-server into target/release, and starts the service.
run: postgres
	$(RELEASE)
	@exec $(TARGET)/release/gps-server serve

# Packs gps, yzl and gps-server, with man pages and completions, into dist/.
dist:
	$(RELEASE)
	scripts/pack $(TARGET)/release

# Times the service at a million results. BENCH holds options of `gps-bench run`.
bench: postgres
	$(RELEASE) --package gps-bench
	scripts/bench $(TARGET)/release --json $(TARGET)/bench.json $(BENCH)

test: built
	@command -v chromedriver >/dev/null || scripts/install-package chromium-driver
	cargo test --locked

# The benchmark must still run and get right answers. Its times mean nothing here.
test-bench: built
	scripts/bench $(TARGET)/debug --players 200 --results 2000 --tables 20 --seconds 1

# The fault test of docker-compose.yml. It needs Debian and a Docker engine, but no registry.
# Twenty containers of a debug build would not keep up with its 50 tables on two cores.
test-stack: built
	$(RELEASE)
	scripts/test-stack $(TARGET)/release

test-stack-short: built
	scripts/test-stack $(TARGET)/debug --short

test-openapi: built
	scripts/test-openapi

# The tests drive the real binaries.
built: postgres
	cargo build --locked --all-targets

lint:
	@command -v shellcheck >/dev/null || scripts/install-package shellcheck
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/* deploy/roll deploy/stand-ins/postgres-entrypoint
	scripts/lint-javascript

# Rewrites .sqlx/, which lets the SQL be checked in a build that has no database.
queries: postgres
	scripts/prepare-queries

check-queries: postgres
	scripts/prepare-queries --check

postgres:
	@scripts/find-postgres >/dev/null || scripts/install-package postgresql
