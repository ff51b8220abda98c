# Needs POSTGRES_PASSWORD in the environment or in a .env file; see docs/hosting.md.
# The site's secret key is generated on first start, in the "data" volume.
x-app: &app
  build: .
  restart: unless-stopped
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://whistlebook@db:5432/whistlebook
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    REDIS_URL: redis://redis:6379/0
    WHISTLEBOOK_DATA: /data
    WHISTLEBOOK_URL: "${WHISTLEBOOK_URL:-}"
    WHISTLEBOOK_HOSTS: "${WHISTLEBOOK_HOSTS:-}"
    WHISTLEBOOK_MAIL: "${WHISTLEBOOK_MAIL:-}"
    WHISTLEBOOK_MAIL_FROM: "${WHISTLEBOOK_MAIL_FROM:-}"
    WHISTLEBOOK_PROXIES: "${WHISTLEBOOK_PROXIES:-0}"
    WHISTLEBOOK_OPEN_SIGNUP: "${WHISTLEBOOK_OPEN_SIGNUP:-false}"
    WHISTLEBOOK_OPEN_FOUNDING: "${WHISTLEBOOK_OPEN_FOUNDING:-false}"

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 5
  start_period: 60s

services:
  db:
    image: postgres:17
    restart: unless-stopped
    command: ["postgres", "-p", "5432"]
    environment:
      POSTGRES_USER: whistlebook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "whistlebook"]

  # Redis only rings the bell: work waits in the database, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--port", "6379", "--save", ""]
    healthcheck:
      <<: *health
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]

  web:
    <<: *app
    command: ["whistlebook", "serve", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - "${WHISTLEBOOK_LISTEN:-127.0.0.1:8000}:8000"
    depends_on:
      db: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]

  # The web service migrates the database, so these two wait for it.
  worker:
    <<: *app
    command: ["celery", "--app", "whistlebook", "worker", "--concurrency", "2", "--loglevel", "warning"]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: ["CMD", "celery", "--app", "whistlebook", "inspect", "ping", "--timeout", "3"]

  beat:
    <<: *app
    command: ["celery", "--app", "whistlebook", "beat", "--loglevel", "warning"]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *health
      # Beat touches this file each time it sends the sweep.
      test: ["CMD", "sh", "-c", "find /data/beat-alive -mmin -2 | grep -q ."]

volumes:
  data:
  db:
