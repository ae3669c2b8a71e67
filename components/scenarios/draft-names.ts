/** The names under which the tab keeps each editor's changes. */
export const DRAFT_NAMES = {
  blank: "scenario/new",
  saved: (id: string) => `scenario/saved/${id}`,
  copy: (id: string) => `scenario/copy/${id}`,
  /** Changes from before an audit hid the prompts would show them again. */
  conversation: (id: string, promptsHidden: boolean) => `scenario/conversation/${id}${promptsHidden ? "/hidden" : ""}`,
};
