import { createApi } from "@/app/_http/api";
import { takeTurnsAheadOfNext } from "@/app/_http/shortcut";
import { HANDLERS } from "../_handlers";

// In development it would go on serving code that has since been edited.
if (process.env.NODE_ENV === "production") takeTurnsAheadOfNext();

const api = createApi(HANDLERS);
const answer = (request: Request) => api.fetch(request);

export { answer as DELETE, answer as GET, answer as OPTIONS, answer as PATCH, answer as POST, answer as PUT };
