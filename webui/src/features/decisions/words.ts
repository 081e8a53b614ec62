import { withWords } from '@/lib/words'

export const t = withWords({
  'cards.explain': ['When an agent needs a choice, an answer or permission from you, its card appears here.', '智能体需要你选择、答复或批准时，卡片会出现在这里。'],
  'cards.back': ['Back to the decisions', '返回决策列表'],
  'cards.submit': ['Submit for revision %d', '提交（第 %d 版）'],
  'cards.clear': ['Clear the choice', '清除选择'],
  'cards.revised': ['The card was revised while you were answering. Read the changes, then choose again.', '你答复期间卡片已被修订。请查看改动后重新选择。'],
  'cards.reconfirm': ['The card was revised after your answer, so it needs a new one.', '你答复之后卡片已被修订，需要重新答复。'],
  'cards.earlier_answer': ['Your answer to revision %d: %s', '你对第 %d 版的答复：%s'],
  'cards.before': ['before', '修改前'],
  'cards.after': ['after', '修改后'],
})
