import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { outward } from '@/components/ui/markdown'
import { t } from './words'

/** The document elsewhere that a spec follows, and the revision that its text came from. */
export function DocumentLink({ document: { url, revision } }: { document: Schema['SpecDocument'] }): ReactNode {
  return (
    <>
      <span className="text-primary underline underline-offset-2">{outward(url, url)}</span>
      {revision && <span className="text-muted-foreground">{t('specs.revision', revision)}</span>}
    </>
  )
}
