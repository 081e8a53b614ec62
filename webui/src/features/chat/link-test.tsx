import type { ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { Dialog, openDialog } from '@/components/ui/dialog'
import { looks, type Look } from '@/components/ui/mark'
import { joined, nameOf, sentence } from '@/lib/words'
import { Line } from '@/components/ui/line'
import { t } from './words'

/** Sends a nonce, and follows it there and back. */
export async function testLink(session: Schema['Session']): Promise<void> {
  const started = await post('/sessions/{id}/test', { id: session.id })
  openDialog((close) => <LinkTest session={session} started={started} onClose={close} />)
}

function LinkTest({ session, started, onClose }: { session: Schema['Session']; started: Schema['LinkTest']; onClose: () => void }): ReactNode {
  const { data } = useView('/sessions/{id}/test', { id: session.id }, { poll: 2000 })
  const test = data?.id === started.id ? data : started
  const marks: Record<string, Look> = { passed: looks.fact(true), waiting: looks.activity('working'), failed: looks.failure }
  return (
    <Dialog title={joined(t('host.test'), session.name)} onClose={onClose}>
      <p role="status" className="text-muted-foreground">{joined(test.id, nameOf('link', test.status))}</p>
      <div>
        {test.steps?.map((step) => (
          <Line key={step.name} look={marks[step.status] ?? looks.fact(false)}>
            {sentence(nameOf('link', step.name))} <span className="text-muted-foreground">{joined(nameOf('link', step.status), step.why)}</span>
            {step.fix && <p>{step.fix}</p>}
          </Line>
        ))}
      </div>
    </Dialog>
  )
}
