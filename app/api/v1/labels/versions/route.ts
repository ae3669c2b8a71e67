import { route } from "@/app/_http/route";
import { listLabelVersions } from "@/lib/server/labels/list";

export const GET = route(async ({ actor }) => ({ versions: await listLabelVersions(actor) }));
