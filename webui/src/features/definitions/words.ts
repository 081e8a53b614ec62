import type { Schema } from '@/api/client'
import { withWords } from '@/lib/words'

export const t = withWords({
  'definitions.back': ['Back to the definitions', '返回定义列表'],
  'definitions.add_file': ['add a file', '添加文件'],
  'definitions.remove_file': ['remove %s', '移除 %s'],
  'definitions.file_hint': ['agents/NAME.md or mcp.json', 'agents/名称.md 或 mcp.json'],
  'definitions.file_exists': ['It has a file %s already.', '已存在文件 %s。'],
  'definitions.delete_note': ['Its folder is deleted, with every file in it: %s', '将删除其文件夹及其中的全部文件：%s'],
  'definitions.primary': ['leads the crew', '团队负责人'],
})

/** A definition's problems, with their files named as its own are: from its folder. */
export function problemsOf({ problems, folder }: Schema['Definition']): Schema['FileProblem'][] {
  return (problems ?? []).map((problem) => (problem.file.startsWith(`${folder}/`) ? { ...problem, file: problem.file.slice(`${folder}/`.length) } : problem))
}

export function problemWords({ file, line, message }: Schema['FileProblem']): string {
  return [[file, line].filter(Boolean).join(':'), message].filter(Boolean).join(': ')
}
