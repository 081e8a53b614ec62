import type { Schema } from '@/api/client'
import { withWords } from '@/lib/words'

export const t = withWords({
  'pipelines.back': ['Back to the pipelines', '返回流水线列表'],
  'pipelines.rerun_here': ['rerun from here', '从这里重跑'],
  'pipelines.step_chat': ['its chat', '查看会话'],
  'pipelines.field.agent': ['Agent %d', '智能体 %d'],
  'pipelines.field.prompt_of': ['Prompt %d', '提示词 %d'],
  'pipelines.field.output_of': ['Output %d as', '结果 %d 命名为'],
  'pipelines.hint.name': ['a name, for {{name}} later', '后续用 {{名称}} 引用'],
  'pipelines.hint.turns': ['10 if blank', '留空为 10'],
  'pipelines.stop_on.done': ['Stop when a speaker says it is done', '有人表示已完成时结束'],
  'pipelines.stop_on.consensus': ['Stop when they agree', '达成一致时结束'],
  'pipelines.stop_on.no_progress': ['Stop when nobody has more to add', '无人再有补充时结束'],
  'pipelines.no_more': ['no more', '不再添加'],
})

export function progressOf({ steps, conversation }: Schema['Pipeline']): string {
  if (conversation) return t('pipelines.turns_done', conversation.turns, conversation.max_turns)
  return t('pipelines.steps_done', steps?.filter(({ status }) => status === 'completed').length ?? 0, steps?.length ?? 0)
}

export function stepName({ conversation }: Schema['Pipeline'], number: number): string {
  return t(conversation ? 'pipelines.turn' : 'pipelines.step', number)
}
