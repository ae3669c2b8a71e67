export { dataFolder } from "@/lib/server/data-folder";

export function listenAddress(): { host: string; port: number } {
  const port = Number(process.env.PORT || 3000);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new Error(`PORT must be a number up to 65535, not "${process.env.PORT}".`);
  }
  return { host: process.env.HOST || "127.0.0.1", port };
}

export function checkPublicUrl(): void {
  const url = process.env.TURNWISE_URL;
  if (url && !(/^https?:\/\/[^/?#]+\/?$/.test(url) && URL.canParse(url)))
    throw new Error(
      `TURNWISE_URL must be an address with no path, such as https://turnwise.example.com, not "${url}".`,
    );
}
