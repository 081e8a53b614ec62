import { toast } from '@/components/ui/toast'
import { t } from './words'

/** navigator.clipboard is missing on plain HTTP, which is how a LAN is reached; the copy event is not. */
export function copy(text: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
  }
  document.addEventListener('copy', fill)
  const copied = document.execCommand('copy')
  document.removeEventListener('copy', fill)
  if (!copied) throw new Error(t('talk.no_clipboard'))
  toast(t('talk.copied'))
}
