# Debian, because Temporal's worker does not run on musl.
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# The worker's native core reads the system's certificates when it connects over TLS.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/node_modules node_modules
ENV NODE_ENV=production COUNTERSIGN_DATA_DIR=/data COUNTERSIGN_HOST=0.0.0.0
USER node
ENTRYPOINT ["node", "bin/countersign.js"]
CMD ["--help"]
