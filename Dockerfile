# One image for every role.

ARG RUST_IMAGE=rust:1.95-slim-bookworm
ARG BASE_IMAGE=debian:bookworm-slim
# The stage or image that holds /gps-server. The tests name one with a binary built outside.
ARG BINARY=build

FROM ${RUST_IMAGE} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package gps-server && cp target/release/gps-server /

FROM ${BINARY} AS binary

FROM ${BASE_IMAGE}
COPY --from=binary /gps-server /usr/local/bin/gps-server
USER 10728:10728
ENV GPS_LISTEN=0.0.0.0:1728
EXPOSE 1728
ENTRYPOINT ["gps-server"]
CMD ["serve"]
