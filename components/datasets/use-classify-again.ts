import { useRouter } from "next/navigation";
import { api } from "@/components/ui/api";
import { datasetPath } from "@/components/ui/paths";

/** Starts a run, and leaves any older run that the address names, so that the new one's progress shows. */
export function useClassifyAgain(datasetId: string) {
  const router = useRouter();
  return async (settings: object) => {
    await api("POST", "/api/v1/runs", { datasetIds: [datasetId], ...settings });
    router.push(datasetPath(datasetId));
  };
}
