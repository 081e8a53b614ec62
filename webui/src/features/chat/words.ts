import { withWords } from '@/lib/words'

export const t = withWords({
  'talk.defined': ['%s (defined, on %s)', '%s（已定义，运行于 %s）'],
  'talk.defined_as': ['defined as %s', '定义：%s'],
  'talk.back': ['Back to the sessions', '返回会话列表'],
  'talk.list_actions': ['More about sessions', '会话列表的更多操作'],
  'talk.messages': ['Messages', '消息'],
  'talk.earlier': ['Earlier messages', '更早的消息'],
  'talk.latest': ['Latest', '最新消息'],
  'talk.facts': ['What is known of it', '已知事实'],
  'talk.whole': ['Show all of it', '显示全文'],
  'talk.rewind_here': ['rewind to before this', '回退到这条之前'],
  'talk.regenerate_note': ['The reply to %s and every later turn are dropped, and the message is sent again. Files are not changed back.', '将丢弃对 %s 的回复及其后的所有回合，并重新发送该消息。文件不会还原。'],
  'talk.copy_reply': ['copy the reply', '复制回复'],
  'talk.uploading': ['Uploading…', '上传中…'],
  'talk.hint': ['Enter sends, Shift+Enter breaks a line', 'Enter 发送，Shift+Enter 换行'],
})
