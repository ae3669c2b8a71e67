// Follows the Dockerfile in a clean root, FOLDER/image, and writes how to run it to FOLDER/image.json.
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BASE_ENV, makeBaseRoot, output, startInRoot } from "./root.js";

const [folder, flag] = process.argv.slice(2);
const copy = (from, to) => output("sh", ["-c", `cp ${from} "$0"`, to]);

/** How this machine reaches its registry. A builder would be given the same, and the image keeps none of it. */
function registryAccess(root) {
  const env = { npm_config_registry: output("npm", ["config", "get", "registry"]) };
  if (!process.env.NODE_EXTRA_CA_CERTS) return env;
  cpSync(process.env.NODE_EXTRA_CA_CERTS, join(root, "tmp/ca.pem"), { dereference: true });
  return { ...env, NODE_EXTRA_CA_CERTS: "/tmp/ca.pem" };
}

async function buildStage(root, lines) {
  const image = { user: "root", workdir: "/", env: { ...BASE_ENV } };
  const steps = {
    FROM(base) {
      if (!/^node:\d+-\w+-slim\b/.test(base)) throw new Error(`There is no stand-in for ${base}.`);
      makeBaseRoot(root);
    },
    WORKDIR(path) {
      mkdirSync(join(root, path), { recursive: true });
      image.workdir = path;
    },
    COPY(what) {
      const [, from, to] = what.match(/^--from=build (\S+) (\S+)$/) ?? [];
      if (from) return copy(join(folder, "build", from), join(root, to));
      if (what !== ". .") throw new Error(`COPY ${what} is not understood.`);
      const ignored = readFileSync(".dockerignore", "utf8").trim().split("\n");
      const pack = 'tar -c --anchored "$@" . | tar -x -C "$0"';
      output("sh", ["-c", pack, join(root, image.workdir), ...ignored.map((name) => `--exclude=./${name}`)]);
    },
    async RUN(script) {
      const env = { ...image.env, ...registryAccess(root) };
      const [code] = await once(startInRoot(root, ["/bin/sh", "-c", script], { ...image, env }), "exit");
      if (code !== 0) throw new Error(`RUN ${script} ended with ${code}.`);
    },
    ENV(pairs) {
      const expanded = pairs.replace(/\$(\w+)/g, (_, name) => image.env[name] ?? "");
      Object.assign(image.env, Object.fromEntries(expanded.split(" ").map((pair) => pair.split("="))));
    },
    USER: (user) => Object.assign(image, { user }),
    VOLUME: (volume) => Object.assign(image, { volume }),
    EXPOSE: (port) => Object.assign(image, { port }),
    CMD: (command) => Object.assign(image, { command: JSON.parse(command) }),
  };
  for (const line of lines) {
    console.log(line);
    const [, step, rest] = line.match(/^(\w+) (.+)$/) ?? [];
    if (!steps[step]) throw new Error(`${line} is not understood.`);
    await steps[step](rest);
  }
  return image;
}

const [first, last] = readFileSync("Dockerfile", "utf8")
  .split(/^(?=FROM )/m)
  .map((stage) => stage.split("\n").filter((line) => line && !line.startsWith("#")));
const built = join(folder, "build");
if (flag === "--build") {
  await buildStage(built, first);
  copy(join(built, "tmp/turnwise-*.tgz"), folder);
} else {
  const [tarball] = readdirSync(folder);
  cpSync(join(folder, tarball), join(built, "tmp", tarball));
}
writeFileSync(join(folder, "image.json"), JSON.stringify(await buildStage(join(folder, "image"), last)));
