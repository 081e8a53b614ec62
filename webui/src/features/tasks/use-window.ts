import { useCallback, useState } from 'react'

interface Reach {
  from: number
  to: number
  onRange: (first: number, last: number) => void
}

/** The rows to fetch around those on screen. It moves in steps, so that scrolling a little asks for nothing. */
export function useReach(step: number): Reach {
  const [from, setFrom] = useState(0)
  const [to, setTo] = useState(3 * step)
  const onRange = useCallback(
    (first: number, last: number): void => {
      const start = Math.max(Math.floor(first / step) - 1, 0)
      setFrom(start * step)
      setTo(Math.max(Math.floor(last / step) + 2, start + 3) * step)
    },
    [step],
  )
  return { from, to, onRange }
}

/** A key that changes when the answer to a new question has come, so that a list starts afresh with no blank in between. */
export function useAnswerKey(question: object, pending: boolean): string {
  const asked = JSON.stringify(question)
  const [answered, setAnswered] = useState(asked)
  if (!pending && answered !== asked) setAnswered(asked)
  return pending ? answered : asked
}
