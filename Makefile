# `make run` and `make test` are all that a fresh machine with Rust needs.

.PHONY: run test lint queries check-queries postgres

# Builds gps and gps-server into target/release, and starts the service.
run: postgres
	cargo build --release --locked --package gps-server --package gps-cli
	@exec $(or $(CARGO_TARGET_DIR),target)/release/gps-server serve

# The tests drive the real binaries, so those are built first.
test: postgres
	cargo build --locked --all-targets
	cargo test --locked

lint:
	@command -v shellcheck >/dev/null || scripts/install-package shellcheck
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/*

# Rewrites .sqlx/, which lets the SQL be checked in a build that has no database.
queries: postgres
	scripts/prepare-queries

check-queries: postgres
	scripts/prepare-queries --check

postgres:
	@scripts/find-postgres >/dev/null || scripts/install-package postgresql
