// Draws the bitmap icons in public/ from icon.svg. Run it after changing that file.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ImageResponse } from "next/og.js";
import { createElement } from "react";
import { root } from "./steps.js";

const inPublic = (name) => join(root, "public", name);
const src = `data:image/svg+xml;base64,${readFileSync(inPublic("icon.svg"), "base64")}`;

/** By default the mark keeps inside the circle that a launcher may crop to. */
async function draw(size, { share = 0.6, background = "#111215" } = {}) {
  const style = {
    display: "flex",
    width: size,
    height: size,
    alignItems: "center",
    justifyContent: "center",
    background,
  };
  const mark = createElement("img", { src, width: size * share, height: size * share });
  const image = new ImageResponse(createElement("div", { style }, mark), { width: size, height: size });
  return Buffer.from(await image.arrayBuffer());
}

/** An ICO file may hold a PNG, after 22 bytes that describe it. */
function asIco(png, size) {
  const header = Buffer.from([0, 0, 1, 0, 1, 0, size, size, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 22, 0, 0, 0]);
  header.writeUInt32LE(png.length, 14);
  return Buffer.concat([header, png]);
}

writeFileSync(inPublic("icon-192.png"), await draw(192));
writeFileSync(inPublic("icon-512.png"), await draw(512));
writeFileSync(inPublic("apple-touch-icon.png"), await draw(180));
writeFileSync(inPublic("favicon.ico"), asIco(await draw(32, { share: 1, background: "transparent" }), 32));
