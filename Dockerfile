FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# No dependency needs its install script, and Prisma's would download an engine.
RUN npm ci --ignore-scripts && npm pack --pack-destination /tmp

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /tmp/turnwise-*.tgz /tmp/
RUN npm install /tmp/turnwise-*.tgz && npm cache clean --force && mkdir /data && chown node /data
ENV PATH=/app/node_modules/.bin:$PATH HOST=0.0.0.0 TURNWISE_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
CMD ["turnwise", "serve"]
