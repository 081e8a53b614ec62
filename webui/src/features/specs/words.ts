import type { Schema } from '@/api/client'
import { looks, type Look } from '@/components/ui/mark'
import { joined, nameOf, withWords } from '@/lib/words'

export const t = withWords({
  'specs.back': ['Back to the specs', '返回规格列表'],
  'specs.exact': ['Exact text', '原文'],
  'specs.blank': ['The text cannot be blank.', '正文不能为空。'],
  'specs.reply': ['reply', '回复'],
  'specs.no_comment': ['None yet.', '暂无。'],
  'specs.hint.markdown': ['Markdown. A plan lists its tasks in a block that opens with ```yaml tasks', 'Markdown。计划的任务写在以 ```yaml tasks 开头的代码块中'],
})

export function labelOf({ name, version }: Schema['Spec']): string {
  return `${name} v${version}`
}

/** Where a version stands, and its mark. A draft also says what became of its sign-off. */
export function stateOf({ status, signoff_status: signoff }: Schema['Spec']): [Look, string] {
  if (signoff === 'open') return [looks.warning, t('specs.awaits')]
  const refused = status === 'draft' && signoff === 'refused'
  return [refused ? looks.decision(signoff) : looks.spec(status), joined(nameOf('specs.status', status), status === 'draft' && signoff && t('specs.signoff_is', nameOf('decision', signoff)))]
}
