import { withWords } from '@/lib/words'

export const t = withWords({
  'login.title': ['Log in to wb', '登录 wb'],
  'login.run': ['For a one-time code, run this where you use wb:', '在你使用 wb 的机器上运行以下命令，获取一次性登录码：'],
  'login.credential': ['Code or token', '登录码或令牌'],
  'login.submit': ['Log in', '登录'],
  'login.out': ['log out', '退出登录'],
  'shell.tabs': ['Tabs', '标签页'],
  'shell.menu': ['Settings', '设置'],
  'shell.search': ['Search or run…', '搜索或执行…'],
  'shell.waiting': ['%d waiting', '%d 项待处理'],
  'shell.missing': ['There is no such page', '没有这个页面'],
  'shell.previous_tab': ['previous tab', '上一个标签页'],
  'shell.pages': ['Pages of this tab', '本标签页的页面'],
  'shell.next_tab': ['next tab', '下一个标签页'],
})
