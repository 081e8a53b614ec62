/** Abbreviates a commit's id as the command line does. */
export function shortCommit(id: string | undefined): string {
  return id?.slice(0, 10) ?? ''
}
