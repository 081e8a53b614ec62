import { get, post, type Schema } from '@/api/client'
import { openForm, type Field } from '@/components/ui/form'
import type { Option } from '@/components/ui/input'
import { toast } from '@/components/ui/toast'
import { navigate } from '@/lib/paths'
import { joined } from '@/lib/words'
import { stepName, t } from './words'

type Pipeline = Schema['Pipeline']

const modes = ['sequence', 'parallel', 'race', 'random', 'conversation'] as const

const stops = ['done', 'consensus', 'no_progress'] as const

// The form grows by a step at a time, up to this many. A longer pipeline is better written as a file.
const places = Array.from({ length: 12 }, (_, index) => index + 1)

function show({ id }: Pipeline): void {
  toast(t('pipelines.started', id))
  navigate(`/chat/pipelines/${id}`)
}

function stepFields(n: number, agents: Option[]): Field[] {
  const agent = `agent${n}`
  return [
    { name: agent, label: t('pipelines.field.agent', n), half: true, options: n === 1 ? agents : [{ value: '', label: t('pipelines.no_more') }, ...agents], when: (values) => n === 1 || !!values[`agent${n - 1}`] },
    { name: `output${n}`, label: t('pipelines.field.output_of', n), hint: t('pipelines.hint.name'), half: true, when: (values) => !!values[agent] && values.mode === 'sequence' },
    { name: `prompt${n}`, label: t('pipelines.field.prompt_of', n), multiline: true, when: (values) => !!values[agent] && values.mode !== 'conversation' },
  ]
}

export async function addPipeline(): Promise<void> {
  const agents = ((await get('/agents', {})).items ?? []).map(({ id }) => ({ value: id, label: id }))
  if (agents.length === 0) throw new Error(t('chat.no_bridge'))
  const talking: Pick<Field, 'when'> = { when: ({ mode }) => mode === 'conversation' }
  openForm({
    title: t('pipelines.new_title'),
    verb: t('pipelines.run'),
    fields: [
      { name: 'mode', label: t('pipelines.field.mode'), options: modes.map((value) => ({ value, label: joined(t(`pipeline_mode.${value}`), t(`pipeline_mode_hint.${value}`)) })) },
      { name: 'title', label: t('tasks.field.title'), hint: t('tasks.hint.optional'), half: true },
      { name: 'directory', label: t('chat.directory'), hint: t('tasks.hint.optional'), half: true },
      { name: 'topic', label: t('pipelines.field.topic'), multiline: true, ...talking },
      { name: 'turns', label: t('pipelines.field.max_turns'), hint: t('pipelines.hint.turns'), half: true, ...talking },
      { name: 'silence', label: t('pipelines.field.timeout'), hint: t('pipelines.hint.turn_timeout'), half: true, ...talking },
      ...stops.map((stop) => ({ name: stop, label: t(`pipelines.stop_on.${stop}`), checkbox: true, value: stop === 'done' ? 'yes' : '', ...talking })),
      ...places.flatMap((n) => stepFields(n, agents)),
      { name: 'timeout', label: t('pipelines.field.timeout'), hint: t('pipelines.hint.step_timeout'), when: ({ mode }) => mode !== 'conversation' },
    ],
    submit({ mode, title, directory, topic, turns = '', silence, timeout, ...rest }) {
      if (!/^\d*$/.test(turns.trim())) throw new Error(t('pipelines.not_a_number'))
      const steps = places.map((n) => ({ agent: rest[`agent${n}`] ?? '', prompt: rest[`prompt${n}`] ?? '', output_as: rest[`output${n}`], timeout })).filter(({ agent }) => agent)
      // To name no stop is to take the default, so the turn limit is always named.
      const talk = {
        topic, participants: steps.map(({ agent }) => agent), max_turns: turns.trim() ? Number(turns) : undefined,
        turn_timeout: silence, stop_conditions: ['max_turns', ...stops.filter((stop) => rest[stop])],
      }
      return post('/pipelines', { mode, title, directory, ...(mode === 'conversation' ? talk : { steps }) }).then(show)
    },
  })
}

export function askCancel({ id }: Pipeline): void {
  openForm({ title: t('pipelines.cancel_title', id), note: t('pipelines.cancel_note'), verb: t('pipelines.cancel'), danger: true, submit: () => post('/pipelines/{id}/cancel', { id }) })
}

export function askInject({ id }: Pipeline): void {
  openForm({
    title: t('pipelines.inject_title', id),
    note: t('pipelines.inject_note'),
    verb: t('pipeline_action.inject'),
    fields: [{ name: 'text', label: t('card.words'), multiline: true }],
    submit: ({ text }) => post('/pipelines/{id}/inject', { id, text }).then(() => toast(t('pipelines.inject_note'))),
  })
}

export function askRerun(pipeline: Pipeline, step?: number): void {
  const { id } = pipeline
  const steps = (pipeline.steps ?? []).map(({ number, agent }) => ({ value: String(number), label: joined(stepName(pipeline, number), agent) }))
  openForm({
    id: `rerun ${id} ${step}`,
    title: t('pipelines.rerun_title', id),
    note: t('pipelines.rerun_note'),
    verb: t('pipeline_action.rerun'),
    fields: [
      { name: 'from', label: t('pipelines.field.from'), value: step?.toString(), options: [{ value: '', label: t('pipelines.rerun_default') }, ...steps] },
      { name: 'prompt', label: t('pipelines.field.prompt'), hint: t('pipelines.hint.new_prompt'), multiline: true },
    ],
    submit: ({ from, prompt }) => post('/pipelines/{id}/rerun', { id, from: from ? Number(from) : undefined, prompt }).then(show),
  })
}
