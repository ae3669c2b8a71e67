import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, inject, onTestFinished, test } from "vitest";
import { discard, serveCopy, setUpFirstOwner } from "../support/servers";
import { firstTeam } from "../support/team";
import { newDataFolder } from "../support/turnwise";

test("upload prints the server's warning, waiting or not, and the flag that it names mends the reading", async () => {
  const { server, site } = await serveCopy(inject("template"));
  onTestFinished(() => discard(server));
  await setUpFirstOwner(site.url);
  const { token } = await firstTeam(site).owner.json("POST", "/api/v1/tokens", { name: "Upload" });
  const scratch = newDataFolder();
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const log = join(scratch, "log.csv");
  writeFileSync(
    log,
    "speaker,side,text\nbot,buyer,Fifty?\nbot,seller,Sixty.\nbot,buyer,Fifty-five?\nbot,seller,Done.\n",
  );
  const upload = async (...flags: string[]) => {
    const command = ["bin/turnwise.js", "upload", log, "--server", server.url, ...flags];
    const env = { ...process.env, TURNWISE_TOKEN: token };
    return (await promisify(execFile)(process.execPath, command, { env })).stderr;
  };

  const warning = /log\.csv: Warning: One speaker, "bot".* use --speaker-field/;
  expect(await upload("--speaker-field", "speaker")).toMatch(warning);
  expect(await upload("--speaker-field", "speaker", "--wait")).toMatch(warning);
  expect(await upload("--speaker-field", "side", "--wait")).not.toContain("Warning");
});
