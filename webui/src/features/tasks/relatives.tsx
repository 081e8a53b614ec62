import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { Capped } from '@/components/ui/facts'
import { looks, Mark, toneText } from '@/components/ui/mark'
import { Section } from '@/components/ui/page'
import { nameOf } from '@/lib/words'
import type { TaskBrief } from './model'
import { ProofBadge } from './proof'

/** Some tasks under a title, or nothing if there are none. */
export function Relatives({ title, tasks }: { title: string; tasks: TaskBrief[] | null }): ReactNode {
  if (!tasks?.length) return null
  return (
    <Section title={title} aside={tasks.length}>
      <Capped items={tasks}>
        {(task) => {
          const look = looks.task(task.status, task.ready)
          return (
            <li key={task.id}>
              <Link href={`/tasks/${task.id}`} className="-mx-2 flex h-7 items-center gap-2 rounded px-2 whitespace-nowrap hover:bg-muted max-md:h-9">
                <Mark look={look} />
                <span className="text-xs font-medium text-muted-foreground tabular-nums">{task.id}</span>
                <span className="flex-1 truncate">{task.title}</span>
                {task.status === 'accepted' && <ProofBadge task={task} terse />}
                <span className={`text-xs ${toneText[look[1]]}`}>{nameOf('task', task.ready ? 'ready' : task.status)}</span>
              </Link>
            </li>
          )
        }}
      </Capped>
    </Section>
  )
}
