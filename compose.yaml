x-turnwise: &turnwise
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
  environment:
    DATABASE_URL: postgresql://turnwise:${DATABASE_PASSWORD:?set it in .env}@database/turnwise
    TURNWISE_URL: ${TURNWISE_URL:?set it in .env}
    TURNWISE_WEBHOOK_HOSTS: ${TURNWISE_WEBHOOK_HOSTS:-}

services:
  web:
    <<: *turnwise
    ports: ["127.0.0.1:3000:3000"]
  worker:
    <<: *turnwise
    command: [turnwise, worker]
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnwise
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["data:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -U turnwise -h localhost
      interval: 5s

volumes:
  data:
