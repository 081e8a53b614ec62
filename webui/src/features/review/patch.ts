/** One line of a patch, with its number in the old file, the new one, or both. A note is git's, such as a hunk's heading. */
export interface PatchLine {
  kind: 'added' | 'removed' | 'kept' | 'note'
  text: string
  old?: number
  new?: number
}

/** Numbers the lines of unified hunks. The last may be cut short. */
export function readPatch(patch: string): PatchLine[] {
  let [before, after] = [0, 0]
  return patch.replace(/\n$/, '').split('\n').map((line): PatchLine => {
    const text = line.slice(1)
    if (line.startsWith('+')) return { kind: 'added', text, new: after++ }
    if (line.startsWith('-')) return { kind: 'removed', text, old: before++ }
    if (!/^[@\\]/.test(line)) return { kind: 'kept', text, old: before++, new: after++ }
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line)
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])]
    return { kind: 'note', text: line }
  })
}
