import { Masker } from "@/lib/mask/masker";
import { currentKey, derive } from "@/lib/server/secrets/key";

/** Under this machine's key, so that a second run gives the same placeholders and finds the judge's saved replies. */
export const localMasker = () => new Masker(derive(currentKey(), "placeholders"));
