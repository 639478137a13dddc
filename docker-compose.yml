# `docker compose up` serves http://localhost. For a public site, put
# FAIRWATER_URL=https://your.domain in a file named .env. The rest is in docs/hosting.md.
name: fairwater

x-service: &service
  restart: unless-stopped
  logging: { driver: local } # which rotates

x-fairwater: &fairwater
  <<: *service
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-site: &site
  <<: *fairwater
  environment:
    FAIRWATER_URL: &url ${FAIRWATER_URL:-http://localhost}
    # Start-up stops unless the address's port is among these, which are the published ones.
    FAIRWATER_HTTP_PORT: ${FAIRWATER_HTTP_PORT:-80}
    FAIRWATER_HTTPS_PORT: ${FAIRWATER_HTTPS_PORT:-443}
    FAIRWATER_DATA_DIR: /data # the secret key is generated here on the first start
    FAIRWATER_METRICS_TOKEN: ${FAIRWATER_METRICS_TOKEN:-}
    FAIRWATER_RATE_LIMITS: ${FAIRWATER_RATE_LIMITS:-on}
    FAIRWATER_PUSH: ${FAIRWATER_PUSH:-on}
    FAIRWATER_PUSH_ORIGINS: ${FAIRWATER_PUSH_ORIGINS:-}
    # Docker picks its networks from these, and only Caddy sends requests over them.
    FAIRWATER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    DATABASE_URL: postgres://fairwater@/fairwater?host=/var/run/postgresql
    REDIS_URL: &redis redis://redis:6379
  volumes:
    - site-data:/data
    - postgres-socket:/var/run/postgresql

services:
  caddy:
    <<: *service
    image: caddy:2-alpine
    # Caddy would take a final slash for a path, and serve nothing else.
    command:
      - sh
      - -c
      - |
        printf %s "$$CADDYFILE" > /config/Caddyfile
        SITE=$${FAIRWATER_URL%/} exec caddy run --config /config/Caddyfile
    environment:
      FAIRWATER_URL: *url
      # Not under `configs`, where `docker compose up` would overlook a change.
      CADDYFILE: |
        {
          admin off
          skip_install_trust
          servers {
            timeouts {
              read_header 10s
              read_body 30s
            }
          }
        }
        (web) {
          # Every web container, however many there are.
          dynamic a web 8000 {
            refresh 1s
          }
        }
        (sockets) {
          # Caddy cannot probe containers that it finds by name, so handshakes are the check.
          # A container that leaves one unanswered is left out for a while.
          fail_duration 10s
          transport http {
            response_header_timeout 3s
          }
        }
        {$$SITE} {
          # Only finished games. The compressed length of a live one would hint at its fleets.
          @export path /api/v1/games/export*
          encode @export zstd gzip {
            match status 200
          }
          # A game's sockets go to one container, so that its shots need not cross Redis.
          request_header /ws/games/* Fairwater-Game {path}
          reverse_proxy /ws/* {
            import web
            import sockets
            lb_policy header Fairwater-Game
          }
          reverse_proxy {
            import web
            # A request waits for a container that is restarting.
            lb_try_duration 20s
          }
          handle_errors {
            # A socket whose own container fails takes any other.
            handle /ws/* {
              reverse_proxy {
                import web
                import sockets
                lb_try_duration 20s
              }
            }
            # While no container answers, as in an upgrade.
            @down expression {http.error.status_code} in [502, 503, 504]
            handle @down {
              header Retry-After 5
              header Cache-Control no-store
              handle /api/v1/* {
                header Content-Type application/json
                respond `{"code": "unavailable", "detail": "The site is down for a moment. Try again soon."}` 503
              }
              handle {
                header Content-Type "text/html; charset=utf-8"
                header Refresh 5
                respond `<!doctype html><html lang="en"><title>Back in a moment</title>
                  <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
                  <main style="margin: 20vh 1rem; font: 1.125rem/1.5 system-ui, sans-serif; text-align: center">
                  <h1>Back in a moment</h1><p>Your games are saved. This page will try again by itself.
                  <p lang="de">Die Seite ist gleich wieder da.
                  <p lang="es">El sitio volverá enseguida.
                  <p lang="fr">Le site revient dans un instant.
                  <p lang="ru">Сайт скоро вернётся.
                  </main>` 503
              }
            }
          }
        }
        http://127.0.0.1:2020 {
          bind 127.0.0.1
          respond alive
        }
    volumes:
      - caddy-data:/data
    ports:
      - ${FAIRWATER_HTTP_PORT:-80}:${FAIRWATER_HTTP_PORT:-80}
      - ${FAIRWATER_HTTPS_PORT:-443}:${FAIRWATER_HTTPS_PORT:-443}
      - ${FAIRWATER_HTTPS_PORT:-443}:${FAIRWATER_HTTPS_PORT:-443}/udp
    networks: [public, web]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:2020"]

  web:
    <<: *site
    command: [fairwater, serve, --host, 0.0.0.0, --port, "8000"]
    networks: [web]
    deploy:
      replicas: ${WEB_PROCESSES:-1}
    depends_on:
      migrate: { condition: service_completed_successfully }
      redis: { condition: service_healthy }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client; web = http.client.HTTPConnection("127.0.0.1:8000");
          web.request("GET", "/healthz"); exit(web.getresponse().status != 200)
      interval: 10s
      timeout: 10s
      start_period: 60s

  bot:
    <<: *fairwater
    command: [fairwater, bot]
    environment:
      REDIS_URL: *redis
    networks: [bot]
    depends_on:
      redis: { condition: service_healthy }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import os, redis; redis.from_url(os.environ["REDIS_URL"]).ping()
      timeout: 10s

  migrate:
    <<: *site
    command: [fairwater, migrate]
    restart: "no"
    network_mode: none
    depends_on:
      postgres: { condition: service_healthy }

  # On no network, so it needs no password: its one door is a socket that web and migrate mount.
  postgres:
    <<: *service
    image: postgres:17-alpine
    # By default it logs each failed statement and row, fleets and all.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: fairwater
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres-data:/var/lib/postgresql/data
      - postgres-socket:/var/run/postgresql
    network_mode: none
    shm_size: 128mb
    healthcheck:
      # Over loopback, since the server that runs during the first set-up answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, fairwater]
      interval: 5s
      start_period: 60s

  # Holds only hints, jobs and counts, none of which needs to outlive it.
  redis:
    <<: *service
    image: redis:7-alpine
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    networks: [web, bot]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

networks:
  public:
  web: { internal: true }
  bot: { internal: true }

volumes:
  caddy-data:
  postgres-data:
  postgres-socket:
  site-data:
