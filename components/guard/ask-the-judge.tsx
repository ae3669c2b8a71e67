import { ButtonLink } from "@/components/ui/button";
import { datasetPath, withQuery } from "@/lib/paths";

/** `name` tells the dataset from others that are offered beside it. */
export function AskTheJudge({ datasetId, labels, name }: { datasetId: string; labels: string[]; name?: string }) {
  return (
    <ButtonLink
      href={withQuery(`${datasetPath(datasetId)}/judge`, { labels: labels.join() })}
      className="no-underline!"
    >
      {name ? `Ask the judge about ${name}` : "Ask the judge"}
    </ButtonLink>
  );
}
