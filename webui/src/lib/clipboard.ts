import { toast } from '@/components/ui/toast'
import { withWords } from './words'

const t = withWords({
  'copy.refused': ['The browser did not allow copying. Select the text and copy it yourself.', '浏览器不允许复制，请手动选中文字后复制。'],
  'copy.done': ['Copied', '已复制'],
})

/** navigator.clipboard is missing on plain HTTP, which is how a LAN is reached; the copy event is not. */
export function copy(text: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
  }
  document.addEventListener('copy', fill)
  const copied = document.execCommand('copy')
  document.removeEventListener('copy', fill)
  if (!copied) throw new Error(t('copy.refused'))
  toast(t('copy.done'))
}
