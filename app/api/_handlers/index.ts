import { accountHandlers } from "./accounts";
import { auditHandlers } from "./audits";
import { checkHandlers } from "./checks";
import { connectHandlers } from "./connect";
import { conversationHandlers } from "./conversations";
import { datasetHandlers } from "./datasets";
import { endpointHandlers } from "./endpoints";
import { experimentHandlers } from "./experiments";
import { fixHandlers } from "./fixes";
import { importHandlers } from "./imports";
import { judgeHandlers } from "./judge";
import { labelHandlers } from "./labels";
import { liveHandlers } from "./live";
import { measureHandlers } from "./measures";
import { monitorHandlers } from "./monitors";
import { reportHandlers } from "./reports";
import { runHandlers } from "./runs";
import { scenarioHandlers } from "./scenarios";
import { serverHandlers } from "./server";
import { sharingHandlers } from "./sharing";
import { suiteHandlers } from "./suites";
import { teachingHandlers } from "./teaching";
import { teamHandlers } from "./team";
import { trendHandlers } from "./trends";
import { verdictHandlers } from "./verdicts";

export const HANDLERS = {
  ...accountHandlers,
  ...auditHandlers,
  ...checkHandlers,
  ...connectHandlers,
  ...conversationHandlers,
  ...datasetHandlers,
  ...endpointHandlers,
  ...experimentHandlers,
  ...fixHandlers,
  ...suiteHandlers,
  ...importHandlers,
  ...judgeHandlers,
  ...labelHandlers,
  ...liveHandlers,
  ...measureHandlers,
  ...monitorHandlers,
  ...reportHandlers,
  ...runHandlers,
  ...scenarioHandlers,
  ...serverHandlers,
  ...sharingHandlers,
  ...teachingHandlers,
  ...teamHandlers,
  ...trendHandlers,
  ...verdictHandlers,
};
