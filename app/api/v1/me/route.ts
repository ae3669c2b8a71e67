import { route } from "@/app/_http/route";

export const GET = route(async ({ actor: { userId, name, email, role } }) => ({ id: userId, name, email, role }));
