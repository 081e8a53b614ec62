import type { Field } from './form'
import type { Option } from './input'

export function plain(value: string): Option {
  return { value, label: value }
}

/** A select whose options include its value, so that sending the form untouched never changes it. */
export function choice<Name extends string>(name: Name, label: string, value: string, options: Option[]): Field<Name> {
  return { name, label, value, options: options.some((option) => option.value === value) ? options : [...options, plain(value)] }
}

/** Only what the person changed, so that an edit undoes nothing that an agent did meanwhile. */
export function changes<Name extends string>(fields: Field<Name>[], values: Record<Name, string>): Partial<Record<Name, string>> {
  const changed = fields.filter((field) => values[field.name] !== (field.value ?? ''))
  return Object.fromEntries(changed.map(({ name }) => [name, values[name]])) as Partial<Record<Name, string>>
}
