import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Markdown } from '@/components/ui/markdown'
import { Sheet, Source } from '@/components/ui/source'
import { t } from './words'

/** A text to be signed off. Markdown leaves some things out, such as a link's definition, so the exact text is a click away. */
export function SpecText({ text, digest }: { text: string; digest: string }): ReactNode {
  const [exact, setExact] = useState(false)
  return (
    <Sheet
      title={<span title={digest} className="text-muted-foreground">SHA-256 {digest.slice(0, 12)}</span>}
      controls={<Button variant="ghost" size="sm" aria-pressed={exact} onClick={() => setExact(!exact)}>{t('specs.exact')}</Button>}
    >
      {exact ? <Source label={t('specs.exact')} text={text} /> : <Markdown className="p-4">{text}</Markdown>}
    </Sheet>
  )
}
