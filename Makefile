# `make run` and `make test` are all that a fresh machine with Rust needs.

.PHONY: run dist bench test test-bench test-stack test-stack-short test-openapi
.PHONY: browser mail-server pgbouncer built lint lint-tools queries postgres

TARGET = $(or $(CARGO_TARGET_DIR),target)
# The packages choose the dependencies' features. They are the same for every target here, so that
# no target builds again what another has built.
RELEASE = cargo build --release --locked --package gps-server --package gps-cli --package gps-bench \
	--bin gps-server --bin gps --bin yzl

# Builds gps and gps-server into target/release, and starts the service.
run: postgres
	$(RELEASE)
	@exec $(TARGET)/release/gps-server serve

# Packs gps, yzl and gps-server, with man pages and completions, into dist/.
dist:
	$(RELEASE)
	scripts/pack $(TARGET)/release

# Times the service at a million results. BENCH holds options of `gps-bench run`.
bench: postgres browser
	$(RELEASE) --bin gps-bench
	scripts/bench $(TARGET)/release --json $(TARGET)/bench.json $(BENCH)

# Most tests spend most of their time waiting, so more run at once than there are cores.
test: built browser mail-server pgbouncer
	RUST_TEST_THREADS=$${RUST_TEST_THREADS:-$$((2 * $$(getconf _NPROCESSORS_ONLN)))} cargo test --locked

# The benchmark must still run and get right answers. Its times mean nothing here.
test-bench: built browser
	scripts/bench $(TARGET)/debug --players 200 --results 2000 --tables 20 --live-tables 20 --seconds 0.2
	$(TARGET)/debug/gps-bench clubs --clubs 12 --events 2 --repeats 1
	PATH=$$(scripts/find-postgres):$$PATH $(TARGET)/debug/gps-bench tournament --tables 4 --rounds 2
	PATH=$$(scripts/find-postgres):$$PATH $(TARGET)/debug/gps-bench rating --players 500 --lines 5000 --tables 4

# The fault tests. They need Debian, root and a Docker engine, but no registry.
# Twenty containers of a debug build would not keep up with its 50 tables on two cores.
test-stack: built browser
	$(RELEASE)
	scripts/test-stack $(TARGET)/release
	scripts/test-kubernetes $(TARGET)/release
	scripts/test-openapi --client-only
	scripts/test-postgres
	cargo test --locked --test service -- faults:: --include-ignored --nocapture --test-threads 1

test-stack-short: built browser
	scripts/test-stack $(TARGET)/debug --short

test-openapi: built
	scripts/test-openapi

# The tests drive the real binaries.
built: postgres
	cargo build --locked --bins --examples --tests

# The one run of clippy also checks that .sqlx/ is current.
lint: lint-tools postgres
	cargo fmt --check
	scripts/prepare-queries --check cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/* deploy/roll deploy/stand-ins/postgres-entrypoint
	scripts/lint-javascript

lint-tools:
	@command -v shellcheck >/dev/null || scripts/install-package shellcheck
	@command -v eslint >/dev/null || scripts/install-package eslint
	@command -v tsc >/dev/null || scripts/install-package typescript

# Rewrites .sqlx/, which lets the SQL be checked in a build that has no database.
queries: postgres
	scripts/prepare-queries cargo check --locked --all-targets

browser:
	@command -v chromedriver >/dev/null || scripts/install-package chromium-driver

mail-server:
	@command -v aiosmtpd >/dev/null || scripts/install-package python3-aiosmtpd

pgbouncer:
	@command -v openssl >/dev/null || scripts/install-package openssl
	@PATH=$$PATH:/usr/sbin; command -v pgbouncer >/dev/null || scripts/install-package pgbouncer

postgres:
	@scripts/find-postgres >/dev/null || scripts/install-package postgresql
