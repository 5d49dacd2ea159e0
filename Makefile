# `make run` and `make test` are all that a fresh machine with Rust needs.

.PHONY: run dist test test-stack test-openapi built lint queries check-queries postgres

# Builds gps and gps-server into target/release, and starts the service.
run: postgres
	cargo build --release --locked --package gps-server --package gps-cli
	@exec $(or $(CARGO_TARGET_DIR),target)/release/gps-server serve

# Packs gps, yzl and gps-server, with man pages and completions, into dist/.
dist:
	cargo build --release --locked --package gps-server --package gps-cli
	scripts/pack $(or $(CARGO_TARGET_DIR),target)/release

test: built
	@command -v chromedriver >/dev/null || scripts/install-package chromium-driver
	cargo test --locked

# The fault test of docker-compose.yml. It needs Debian and a Docker engine, but no registry.
test-stack: built
	scripts/test-stack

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
