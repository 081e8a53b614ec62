import { memo, type ReactNode } from 'react'
import Renderer, { type Components } from 'react-markdown'
import gfm from 'remark-gfm'
import { cn } from '@/lib/cn'
import { t } from '@/lib/words'

/** A link to anyone's address, if it is a web or mail address, and otherwise only its text. */
export function outward(href: string | undefined, text: ReactNode): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{text}</span>
  return <a href={href} title={href} target="_blank" rel="noopener noreferrer">{text}</a>
}

const components: Components = {
  a: ({ href, children }) => outward(href, children),
  img: ({ src, alt }) => outward(src, `[${t('web.image', alt || src || '')}]`),
  input: ({ checked }) => (checked ? '☑' : '☐'),
}

/** Anyone's Markdown. HTML in it is shown as text, an image becomes a link, and only web and mail addresses link. */
export const Markdown = memo(function Markdown({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <div className={cn('markdown', className)}>
      <Renderer remarkPlugins={[gfm]} components={components}>{children}</Renderer>
    </div>
  )
})
