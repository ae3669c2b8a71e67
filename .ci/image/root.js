// A stand-in for the image node:slim, and the way to run a command in it.
import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const BASE_ENV = { PATH: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin" };
export const USERS = { root: { id: 0, home: "/root" }, node: { id: 1000, home: "/home/node" } };

export const output = (command, args, options) =>
  execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 26, ...options }).trim();

/** This machine's essential Debian packages, Node and npm: no compiler, git, Python or CA certificates. */
export function makeBaseRoot(root) {
  const top = ["bin", "sbin", "lib", "lib64"];
  for (const folder of [
    ...top.map((name) => `usr/${name}`),
    "usr/local/bin",
    "etc",
    "dev",
    "proc",
    "root",
    "home/node",
  ])
    mkdirSync(join(root, folder), { recursive: true });
  for (const name of top) symlinkSync(`usr/${name}`, join(root, name));
  const files = output("dpkg-query", ["-L", ...essentialPackages()])
    .split("\n")
    .filter((path) => path.startsWith("/") && !path.startsWith("/usr/share/") && existsSync(path))
    .filter((path) => !top.includes(path.slice(1)));
  const copy = 'tar -c --no-recursion -C / -T - | tar -x --keep-directory-symlink -C "$0"';
  output("bash", ["-o", "pipefail", "-c", copy, root], { input: files.map((path) => `.${path}`).join("\n") });
  output("install", ["-d", "-m", "1777", join(root, "tmp")]);

  cpSync(process.execPath, join(root, "usr/local/bin/node"));
  const npm = dirname(dirname(realpathSync(output("which", ["npm"]))));
  output("cp", ["-rL", npm, join(root, "usr/local/lib-npm")]);
  symlinkSync("../lib-npm/bin/npm-cli.js", join(root, "usr/local/bin/npm"));
  for (const [name, { id, home }] of Object.entries(USERS)) {
    appendFileSync(join(root, "etc/passwd"), `${name}:x:${id}:${id}::${home}:/bin/sh\n`);
    appendFileSync(join(root, "etc/group"), `${name}:x:${id}:\n`);
    output("chown", [`${id}:${id}`, join(root, home)]);
  }
  for (const name of ["null", "urandom"]) writeFileSync(join(root, "dev", name), "");
  for (const name of ["hosts", "resolv.conf"]) cpSync(`/etc/${name}`, join(root, "etc", name), { dereference: true });
}

function essentialPackages() {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: dpkg's own notation
  const format = "${db:Status-Status}\t${Package}\t${Essential}\t${Pre-Depends},${Depends}\n";
  const installed = output("dpkg-query", ["-W", "-f", format])
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([status]) => status === "installed");
  const needs = new Map(
    installed.map(([, name, , list]) => [name, list.split(/[,|]/).map((each) => each.match(/[^\s:]+/)?.[0])]),
  );
  const chosen = new Set(["libstdc++6", ...installed.filter((row) => row[2] === "yes").map(([, name]) => name)]);
  for (const name of chosen) for (const needed of needs.get(name)) if (needs.has(needed)) chosen.add(needed);
  return [...chosen];
}

/** Its mounts and processes are its own, and go when it does. `mounts` are pairs of a path outside and one inside. */
export function startInRoot(root, command, { user, workdir, env, mounts = [] }, stdio = "inherit") {
  const { id, home } = USERS[user];
  const binds = [["/dev/null", "/dev/null"], ["/dev/urandom", "/dev/urandom"], ...mounts];
  const script = [
    ...binds.map(([from, to]) => `mount --bind '${from}' '${root}${to}'`),
    `mount -t proc proc '${root}/proc'`,
  ];
  const variables = Object.entries({ HOME: home, ...env }).map((pair) => pair.join("="));
  const inside = ["chroot", `--userspec=${id}:${id}`, root, "env", "-i", "-C", workdir, ...variables, ...command];
  const namespaces = ["--mount", "--pid", "--fork", "--kill-child"];
  return spawn("unshare", [...namespaces, "sh", "-ec", `${script.join("\n")}\nexec "$@"`, "sh", ...inside], { stdio });
}
