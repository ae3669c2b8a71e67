import { accountRoutes } from "./accounts";
import { auditRoutes } from "./audits";
import { checkRoutes } from "./checks";
import { connectRoutes } from "./connect";
import { conversationRoutes } from "./conversations";
import { datasetRoutes } from "./datasets";
import { endpointRoutes } from "./endpoints";
import { experimentRoutes } from "./experiments";
import { fixRoutes } from "./fixes";
import { importRoutes } from "./imports";
import { judgeRoutes } from "./judge";
import { labelRoutes } from "./labels";
import { liveRoutes } from "./live";
import { measureRoutes } from "./measures";
import { monitorRoutes } from "./monitors";
import { reportRoutes } from "./reports";
import { runRoutes } from "./runs";
import { scenarioRoutes } from "./scenarios";
import { serverRoutes } from "./server";
import { sharingRoutes } from "./sharing";
import { suiteRoutes } from "./suites";
import { teachingRoutes } from "./teaching";
import { teamRoutes } from "./team";
import { trendRoutes } from "./trends";
import { verdictRoutes } from "./verdicts";

/** Every route, under its heading in the reference. */
export const ROUTE_GROUPS = {
  Datasets: datasetRoutes,
  Imports: importRoutes,
  "Live turns": liveRoutes,
  Connecting: connectRoutes,
  Conversations: conversationRoutes,
  Checks: checkRoutes,
  Runs: runRoutes,
  Measures: measureRoutes,
  Trends: trendRoutes,
  Monitors: monitorRoutes,
  Verdicts: verdictRoutes,
  Teaching: teachingRoutes,
  Audits: auditRoutes,
  Reports: reportRoutes,
  Sharing: sharingRoutes,
  Endpoints: endpointRoutes,
  Scenarios: scenarioRoutes,
  Experiments: experimentRoutes,
  Fixes: fixRoutes,
  "Red-teaming": suiteRoutes,
  Judge: judgeRoutes,
  Labels: labelRoutes,
  Team: teamRoutes,
  Accounts: accountRoutes,
  Server: serverRoutes,
};

type Merged<Groups> = (Groups extends unknown ? (group: Groups) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Routes = Merged<(typeof ROUTE_GROUPS)[keyof typeof ROUTE_GROUPS]>;
export type RouteName = keyof Routes;

export const ROUTES: Routes = Object.assign({}, ...Object.values(ROUTE_GROUPS));

type ParamsIn<Path> = Path extends `${string}{${infer Param}}${infer Rest}` ? Param | ParamsIn<Rest> : never;

export type PathParams<Name extends RouteName> = Record<ParamsIn<Name>, string>;
