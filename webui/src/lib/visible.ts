/** Spells out the characters that would hide or reorder part of a command or of code. */
export function visible(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u${hidden.codePointAt(0)?.toString(16).padStart(4, '0')}`)
}
