# Every part in a container of its own. The default secrets suit only a trial on loopback; see docs/deployment.md.
name: countersign

x-part: &part
  image: countersign
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  # Unlike Docker's default, this driver rotates.
  logging:
    driver: local

x-ready: &ready
  interval: 5s
  timeout: 5s
  retries: 30

x-temporal: &temporal
  TEMPORAL_ADDRESS: temporal:7233
  TEMPORAL_NAMESPACE: default

x-razorpay: &razorpay
  SIMULATOR_URL: http://simulator:4020
  RAZORPAY_BASE_URL: ${RAZORPAY_BASE_URL:-}
  RAZORPAY_KEY_ID: ${RAZORPAY_KEY_ID:-rzp_test_simulator}
  RAZORPAY_KEY_SECRET: ${RAZORPAY_KEY_SECRET:-}
  RAZORPAY_WEBHOOK_SECRET: ${RAZORPAY_WEBHOOK_SECRET:-}
  RAZORPAY_PREVIOUS_WEBHOOK_SECRET: ${RAZORPAY_PREVIOUS_WEBHOOK_SECRET:-}

x-gemini: &gemini
  GEMINI_API_KEY: ${GEMINI_API_KEY:-}
  GEMINI_MODEL: ${GEMINI_MODEL:-}
  GEMINI_SPACING: ${GEMINI_SPACING:-}
  GEMINI_TIMEOUT: ${GEMINI_TIMEOUT:-}
  GEMINI_LONGEST_BACKOFF: ${GEMINI_LONGEST_BACKOFF:-}

x-notices: &notices
  TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
  TELEGRAM_WEBHOOK_SECRET: ${TELEGRAM_WEBHOOK_SECRET:-}
  SMTP_URL: ${SMTP_URL:-}
  MAIL_FROM: ${MAIL_FROM:-}
  COUNTERSIGN_DIGEST_PAUSE: ${COUNTERSIGN_DIGEST_PAUSE:-}

x-outbound: &outbound
  COUNTERSIGN_TRUSTED_HOSTS: ${COUNTERSIGN_TRUSTED_HOSTS:-}

x-database: &database
  COUNTERSIGN_PASSKEY_ABOVE: ${COUNTERSIGN_PASSKEY_ABOVE:-}
  DATABASE_URL: postgres://countersign:${COUNTERSIGN_DB_PASSWORD:-trial-countersign}@postgres:5432/countersign

x-values:
  - &public-url ${COUNTERSIGN_PUBLIC_URL:-http://127.0.0.1:4000}
  - &catalog-key ${MERCHANT_CATALOG_KEY:-trial-catalog-key-change-me}
  - &order-key ${MERCHANT_ORDER_KEY:-trial-order-key-change-me}
  - &admin-key ${MERCHANT_ADMIN_KEY:-trial-admin-key-change-me}
  - &temporal-password ${TEMPORAL_DB_PASSWORD:-trial-temporal}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-trial-postgres}
      COUNTERSIGN_DB_PASSWORD: ${COUNTERSIGN_DB_PASSWORD:-trial-countersign}
      MERCHANT_DB_PASSWORD: ${MERCHANT_DB_PASSWORD:-trial-merchant}
      TEMPORAL_DB_PASSWORD: *temporal-password
    command: [postgres, -c, max_connections=300]
    ports: ['127.0.0.1:4032:5432']
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      <<: *ready
      # Over TCP, which the image opens only once its first-run scripts are done.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]

  temporal-schema:
    image: temporalio/admin-tools:1.31.0
    entrypoint: [/bin/sh, /deploy/temporal-schema.sh]
    environment:
      SQL_PASSWORD: *temporal-password
    volumes: ['./deploy:/deploy:ro']
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *temporal-password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /deploy/temporal-settings.yaml
    ports: ['127.0.0.1:7233:7233']
    volumes: ['./deploy:/deploy:ro']
    healthcheck:
      <<: *ready
      test: [CMD, nc, -z, 127.0.0.1, '7233']
    depends_on:
      temporal-schema: { condition: service_completed_successfully }

  temporal-namespace:
    image: temporalio/admin-tools:1.31.0
    entrypoint: [/bin/sh, /deploy/temporal-namespace.sh]
    environment: *temporal
    volumes: ['./deploy:/deploy:ro']
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment: *temporal
    ports: ['127.0.0.1:8233:8080']
    depends_on:
      temporal: { condition: service_healthy }

  migrate:
    <<: *part
    restart: 'no'
    command: [migrate]
    environment: *database
    volumes: ['keys:/data']
    depends_on:
      postgres: { condition: service_healthy }

  merchant:
    <<: *part
    command: [merchant]
    environment:
      COUNTERSIGN_PUBLIC_URL: *public-url
      MERCHANT_PORT: 4010
      MERCHANT_DATABASE_URL: postgres://merchant:${MERCHANT_DB_PASSWORD:-trial-merchant}@postgres:5432/merchant
      MERCHANT_CATALOG_KEY: *catalog-key
      MERCHANT_ORDER_KEY: *order-key
      MERCHANT_ADMIN_KEY: *admin-key
    ports: ['127.0.0.1:4010:4010']
    healthcheck:
      <<: *ready
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4010/readyz').then((r) => process.exit(+!r.ok))"]
    depends_on:
      postgres: { condition: service_healthy }

  simulator:
    <<: *part
    command: [simulator]
    environment:
      SIMULATOR_PORT: 4020
      SIMULATOR_WEBHOOK_URL: http://api:4000/webhooks/razorpay
    ports: ['127.0.0.1:4020:4020']
    volumes: ['simulator:/data']
    healthcheck:
      <<: *ready
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4020/readyz').then((r) => process.exit(+!r.ok))"]

  api:
    <<: *part
    command: [api]
    environment:
      <<: [*database, *temporal, *razorpay, *gemini, *notices, *outbound]
      COUNTERSIGN_PORT: 4000
      COUNTERSIGN_PUBLIC_URL: *public-url
      SIMULATOR_PUBLIC_URL: http://127.0.0.1:4020
      TEMPORAL_UI_URL: http://127.0.0.1:8233
      MERCHANT_URL: http://merchant:4010
      MERCHANT_ADMIN_KEY: *admin-key
    ports: ['127.0.0.1:4000:4000']
    volumes: ['keys:/data']
    healthcheck:
      <<: *ready
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/readyz').then((r) => process.exit(+!r.ok))"]
    depends_on: &servers
      migrate: { condition: service_completed_successfully }
      temporal-namespace: { condition: service_completed_successfully }
      merchant: { condition: service_healthy }

  worker:
    <<: *part
    command: [worker]
    environment:
      <<: [*database, *temporal, *razorpay, *gemini, *notices, *outbound]
      COUNTERSIGN_PUBLIC_URL: *public-url
      COUNTERSIGN_WORKER_ROLE: purchases
      WORKER_HEALTH_PORT: 4030
      MERCHANT_URL: http://merchant:4010
      MERCHANT_ORDER_KEY: *order-key
    volumes: ['keys:/data:ro']
    healthcheck: &worker-health
      <<: *ready
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4030/readyz').then((r) => process.exit(+!r.ok))"]
    depends_on: *servers

  # It reads what strangers wrote in catalogs, so it gets no database, Razorpay or signing secret.
  planner:
    <<: *part
    command: [worker]
    environment:
      <<: [*temporal, *gemini, *outbound]
      COUNTERSIGN_PUBLIC_URL: *public-url
      COUNTERSIGN_WORKER_ROLE: planner
      WORKER_HEALTH_PORT: 4030
      MERCHANT_URL: http://merchant:4010
      MERCHANT_CATALOG_KEY: *catalog-key
    healthcheck: *worker-health
    depends_on: *servers

volumes:
  postgres:
  keys:
  simulator:
