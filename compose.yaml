x-turnwise: &turnwise
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
  # Every setting in .env reaches both services.
  env_file: .env
  # Both must read the same secret.key, unless TURNWISE_SECRET_KEY is set.
  volumes: ["keys:/data"]
  environment:
    DATABASE_URL: postgresql://turnwise:${DATABASE_PASSWORD:?set it in .env}@database/turnwise
    TURNWISE_URL: ${TURNWISE_URL:?set it in .env}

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
  keys:
