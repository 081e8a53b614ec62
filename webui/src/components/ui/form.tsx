import { useId, useState, type FormEvent, type KeyboardEvent, type ReactNode } from 'react'
import { useCanWrite } from '@/api/queries'
import { sentence, t } from '@/lib/words'
import { Button } from './button'
import { Dialog, openDialog } from './dialog'
import { composing, Input, Select, Textarea, type Option } from './input'
import { ErrorNote } from './state'

export interface Field<Name extends string = string> {
  name: Name
  label: string
  value?: string
  hint?: string
  required?: boolean
  multiline?: boolean
  /** Makes it a select. */
  options?: Option[]
  /** Makes it a checkbox, whose value is yes or blank. */
  checkbox?: boolean
  /** Takes half of the width, beside another such field. */
  half?: boolean
  /** Shows it only while this holds of the fields before it. A field that is not shown is sent blank. */
  when?: (values: Record<string, string | undefined>) => boolean
}

export interface Form<Name extends string = string> {
  title: string
  /** Names the form for keeping what was typed; the title, if absent. */
  id?: string
  note?: ReactNode
  fields?: Field<Name>[]
  /** Follows the fields, for input that is not text. */
  extra?: ReactNode
  verb?: string
  danger?: boolean
  /** The form closes when this succeeds, and shows the refusal when it fails. Without it, or for a viewer, it only shows its note. */
  submit?: (values: Record<Name, string>) => unknown
}

// What was typed into forms that were closed without being submitted.
const drafts = new Map<string, Record<string, string>>()

export function openForm<Name extends string>(form: Form<Name>): void {
  openDialog((close) => <FormDialog form={form} onClose={close} />)
}

function FormDialog<Name extends string>({ form, onClose }: { form: Form<Name>; onClose: () => void }): ReactNode {
  const draft = form.id ?? form.title
  const [typed, setTyped] = useState(drafts.get(draft) ?? {})
  const [error, setError] = useState<unknown>()
  const [busy, setBusy] = useState(false)
  const writable = useCanWrite() && !!form.submit
  const values: Record<string, string> = {}
  const fields: Field[] = []
  for (const field of writable ? (form.fields ?? []) : []) {
    const shown = field.when?.(values) ?? true
    values[field.name] = shown ? (typed[field.name] ?? field.value ?? field.options?.[0]?.value ?? '') : ''
    if (shown) fields.push(field)
  }

  function change(name: string, value: string): void {
    drafts.set(draft, { ...typed, [name]: value })
    setTyped({ ...typed, [name]: value })
  }

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault()
    if (busy) return
    setBusy(true)
    try {
      await form.submit?.(values as Record<Name, string>)
      drafts.delete(draft)
      onClose()
    } catch (refusal) {
      setError(refusal)
      setBusy(false)
    }
  }

  function submitOnChord(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || composing(event)) return
    event.preventDefault()
    event.currentTarget.requestSubmit()
  }

  return (
    <Dialog title={form.title} onClose={onClose}>
      <form className="grid grid-cols-2 gap-3" onSubmit={submit} onKeyDown={submitOnChord}>
        {form.note && <div className="col-span-2 min-w-0 wrap-anywhere whitespace-pre-wrap">{form.note}</div>}
        {fields.map((field) => (
          <FormField key={field.name} field={field} value={values[field.name] ?? ''} onChange={(value) => change(field.name, value)} />
        ))}
        {writable && form.extra && <div className="col-span-2 min-w-0">{form.extra}</div>}
        {writable && (
          <div className="sticky -bottom-5 col-span-2 -mb-5 flex flex-row-reverse flex-wrap gap-2 bg-popover pt-2 pb-5">
            <ErrorNote error={error} className="w-full" />
            <Button type="submit" variant={form.danger ? 'danger' : 'primary'} aria-disabled={busy}>
              {busy ? t('form.busy') : sentence(form.verb ?? t('form.save'))}
            </Button>
            <Button variant="ghost" onClick={onClose}>
              {t('web.cancel')}
            </Button>
          </div>
        )}
      </form>
    </Dialog>
  )
}

function FormField({ field, value, onChange }: { field: Field; value: string; onChange: (value: string) => void }): ReactNode {
  const id = useId()
  if (field.checkbox) {
    return (
      <label className="col-span-2 flex w-fit cursor-pointer items-center gap-2">
        <input type="checkbox" checked={!!value} onChange={({ target }) => onChange(target.checked ? 'yes' : '')} className="size-3.5 accent-primary outline-offset-2" />
        {sentence(field.label)}
      </label>
    )
  }
  const props = { id, value, required: field.required, onChange: (event: { target: { value: string } }) => onChange(event.target.value) }
  const Text = field.multiline ? Textarea : Input
  return (
    <div className={field.half ? 'min-w-0' : 'col-span-2'}>
      <label htmlFor={id} className="mb-1 block text-xs font-medium text-muted-foreground">
        {sentence(field.label)}
      </label>
      {field.options ? <Select options={field.options} {...props} /> : <Text placeholder={field.hint} {...props} />}
    </div>
  )
}
