/** What the user is told above the workspace, until they dismiss it. */
export const notices = $state({
  /** The notes and the missing captures of a session that has just opened. */
  session: null as { name: string; notes: string; missing: string[] } | null,
  offersLeftBehind: true,
});
