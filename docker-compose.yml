# The whole service: `docker compose up --detach`. Settings go in .env; see docs/operating.md.
name: gps

x-service: &service
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging:
    driver: json-file
    options: {max-size: 20m, max-file: "5"}

x-settings: &settings
  DATABASE_URL: postgres://gps@postgres/gps
  GPS_DATABASE_PASSWORD_FILE: /secrets/postgres
  GPS_PEERS: "\
    players=http://players:1728,\
    directory=http://directory:1728,\
    duplicate=http://duplicate:1728,\
    scoreboard=http://scoreboard:1728,\
    house=http://house:1728,\
    robots=http://robots:1728,\
    archive=http://archive:1728,\
    hill=http://hill:1728,\
    web=http://web:1728"
  GPS_BEHIND_PROXY: "on"
  GPS_LINGER_SECONDS: 4
  GPS_METRICS_LISTEN: 0.0.0.0:9728
  GPS_LOG_FORMAT: json

x-role: &role
  <<: *service
  image: ${GPS_IMAGE:-gps-server}
  pull_policy: never
  env_file:
    - {path: "${GPS_SETTINGS:-.env}", required: false}
  read_only: true
  cap_drop: [ALL]
  volumes: ["secrets:/secrets:ro"]
  networks: [inside]
  stop_grace_period: 20s
  deploy:
    replicas: ${GPS_REPLICAS:-1}
  depends_on:
    postgres: {condition: service_healthy}
  healthcheck:
    test: [CMD, gps-server, probe]
    interval: 10s
    timeout: 10s
    start_period: 2m

services:
  gateway:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: gateway}
    # The other roles run the image that this one builds.
    build:
      context: .
      args: [RUST_IMAGE, BASE_IMAGE, BINARY]
  players:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: players}
    # It alone calls out, to the mail server.
    networks: [inside, outside]
  directory:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: directory}
  duplicate:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: duplicate}
  scoreboard:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: scoreboard}
  house:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: house}
  robots:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: robots}
  archive:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: archive}
    # Uploads wait here.
    tmpfs: [/tmp]
  hill:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: hill}
  web:
    <<: *role
    environment: {<<: *settings, GPS_ROLES: web}

  caddy:
    <<: *service
    image: ${CADDY_IMAGE:-caddy:2}
    environment:
      SITE: ${GPS_DOMAIN:-:1728}
    ports:
      - ${GPS_PORT:-1728}:1728
      - ${GPS_HTTP_PORT:-80}:80
      - ${GPS_HTTPS_PORT:-443}:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [inside, outside]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/metrics"]
      interval: 10s

  postgres:
    <<: *service
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
    # Each process has up to 20 connections, so this allows three replicas of every role.
    command: [postgres, -c, "max_connections=${POSTGRES_CONNECTIONS:-700}"]
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 1m
    environment:
      # The images' own place for the data changed with version 18.
      PGDATA: /database
      POSTGRES_USER: gps
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    volumes:
      - database:/database
      - secrets:/secrets:ro
    networks: [inside]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      # While it is being set up, Postgres listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gps]
      interval: 3s
      start_period: 2m

  # Makes the database's password on the first start.
  secrets:
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
    entrypoint: [sh, -ec]
    command:
      - |
        cd /secrets
        test -s postgres && exit
        head -c 30 /dev/urandom | base64 >draft
        sync draft
        mv draft postgres
    volumes: ["secrets:/secrets"]
    network_mode: none

  prometheus:
    <<: *service
    profiles: [metrics]
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v2.53.5}
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    networks: [inside]

networks:
  inside: {internal: true}
  # With no IPv6 here, Docker's proxy would give all IPv6 visitors one address, and so one set of limits.
  outside:
    enable_ipv6: ${GPS_IPV6:-true}
    ipam:
      config:
        - subnet: ${GPS_IPV6_SUBNET:-fd17:28::/64}

volumes:
  certificates: {}
  database: {}
  metrics: {}
  secrets: {}
