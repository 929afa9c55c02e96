# Put RAINBOW_URL, RAINBOW_SECRET_KEY and POSTGRES_PASSWORD in a .env file beside this one, with any other
# setting. A value goes in single quotes if it has a $, a # or a space.
x-rainbow: &rainbow
  build: {context: ../.., dockerfile: docs/deploy/Dockerfile}
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://rainbow@postgres/rainbow
    # Outside the URL, a password needs no encoding.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://redis/0
    RAINBOW_URL: ${RAINBOW_URL:?}
    RAINBOW_SECRET_KEY: ${RAINBOW_SECRET_KEY:?}
    RAINBOW_PASSWORD_LOGIN: ${RAINBOW_PASSWORD_LOGIN:-}
    RAINBOW_GUESTS: ${RAINBOW_GUESTS:-}
    RAINBOW_PROXY_COUNT: ${RAINBOW_PROXY_COUNT:-}
    RAINBOW_CPU_DELAY: ${RAINBOW_CPU_DELAY:-}
    RAINBOW_DEBUG: ${RAINBOW_DEBUG:-}
    RAINBOW_METRICS_TOKEN: ${RAINBOW_METRICS_TOKEN:-}
    RAINBOW_CONTACT: ${RAINBOW_CONTACT:-}
    GOOGLE_CLIENT_ID: ${GOOGLE_CLIENT_ID:-}
    GOOGLE_CLIENT_SECRET: ${GOOGLE_CLIENT_SECRET:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  migrate:
    <<: *rainbow
    command: rainbow migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
  web-1:
    <<: *rainbow
    command: rainbow web --bind 0.0.0.0
    hostname: web-1
    ports: ["127.0.0.1:8001:8000"]
  web-2:
    <<: *rainbow
    command: rainbow web --bind 0.0.0.0
    hostname: web-2
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *rainbow
    command: rainbow worker
  beat:
    <<: *rainbow
    command: rainbow beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rainbow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U rainbow
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  database:
