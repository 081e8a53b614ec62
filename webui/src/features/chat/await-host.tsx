import { useEffect, useState, type ReactNode } from 'react'
import { Dialog, openDialog } from '@/components/ui/dialog'
import { ErrorNote, Loading } from '@/components/ui/state'

/** Holds a dialog open until a host has answered, then calls next to replace it. Closing it first drops the answer. */
export function awaitHost<T>(title: string, answer: Promise<T>, next: (value: T) => void): void {
  openDialog((close) => <Waiting title={title} answer={answer} next={next} onClose={close} />)
}

function Waiting<T>({ title, answer, next, onClose }: { title: string; answer: Promise<T>; next: (value: T) => void; onClose: () => void }): ReactNode {
  const [error, setError] = useState<unknown>()
  useEffect(() => {
    let wanted = true
    answer.then((value) => wanted && next(value), setError)
    return () => void (wanted = false)
  }, [answer, next])
  return (
    <Dialog title={title} onClose={onClose}>
      {error ? <ErrorNote error={error} /> : <Loading />}
    </Dialog>
  )
}
