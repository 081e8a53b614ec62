import { withWords } from '@/lib/words'

export const t = withWords({
  'review.back': ['back to the task', '返回任务'],
  'review.output': ['What the check printed', '检查的输出'],
  'review.evidence': ['What was reported and checked', '报告与检查'],
  'review.down': ['scroll the diff down', '向下滚动差异'],
  'review.up': ['scroll the diff up', '向上滚动差异'],
  'review.added': ['added', '新增'],
  'review.removed': ['removed', '删除'],
  'review.no_lines': ['No line changed.', '没有行被改动。'],
})
