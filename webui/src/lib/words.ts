import catalogue from '@/generated/words.json'
import { language } from './preferences'

// What any part of the dashboard may say, and the terminal has no need of.
const common = {
  'web.retry': ['Try again', '重试'],
  'web.cancel': ['Cancel', '取消'],
  'web.close': ['Close', '关闭'],
  'web.more': ['More actions', '更多操作'],
  'web.show_all': ['Show all %d', '显示全部 %d 项'],
  'web.actions': ['Actions on %s', '%s 的操作'],
  'web.earlier': ['show earlier ones', '显示更早的'],
  'web.image': ['image: %s', '图片：%s'],
  'web.unreachable': ['The server gave no answer. Trying again is safe.', '服务器没有应答，可以放心重试。'],
}

export type WordKey = keyof typeof catalogue | keyof typeof common
type Argument = string | number
type Phrases = Record<string, readonly string[] | undefined>

export interface Translator<Key extends string> {
  /** Formats a phrase: %s and %d take the arguments in turn, and %[2]s reorders them. */
  (key: Key, ...args: Argument[]): string
  /** Formats a phrase whose first argument is a count, using KEY.one if that is 1. */
  count: (key: Key, count: number, ...args: Argument[]) => string
}

function lookUp(own: Phrases, key: string): string | undefined {
  return (own[key] ?? (common as Phrases)[key] ?? (catalogue as Phrases)[key])?.[language.get() === 'en' ? 0 : 1]
}

function format(phrase: string, args: Argument[]): string {
  let next = 0
  return phrase.replace(/%(?:%|(?:\.(\d))?(?:\[(\d)\])?([sdvqf]))/g, (_, digits?: string, place?: string, verb?: string) => {
    if (!verb) return '%'
    if (place) next = Number(place) - 1
    const value = args[next++] ?? ''
    if (verb === 'q') return `“${value}”`
    return digits ? Number(value).toFixed(Number(digits)) : String(value)
  })
}

/** Gives a translator for the terminal's words and a feature's own, each written [English, Chinese]. */
export function withWords<Own extends Record<string, [string, string]>>(own: Own): Translator<WordKey | (keyof Own & string)> {
  const translate = (key: string, ...args: Argument[]): string => format(lookUp(own, key) ?? key, args)
  const count = (key: string, n: number, ...args: Argument[]): string =>
    translate(n === 1 && lookUp(own, `${key}.one`) ? `${key}.one` : key, n, ...args)
  return Object.assign(translate, { count })
}

/** Call it while rendering, never at a module's top level: the app renders afresh when the language changes. */
export const t = withWords({})

/** Translates a value of the model, such as nameOf('task', 'doing'). One from a newer server is given as it is. */
export function nameOf(group: string, value: string): string {
  return lookUp({}, `${group}.${value}`) ?? value
}

/** Calls the person "you". */
export function actorName(name: string): string {
  return name === 'owner' ? t('word.you') : name
}

/** Names the kind of an event, such as task.accepted. */
export function eventName(kind: string): string {
  const [noun = '', verb = ''] = kind.split('.')
  if (noun === 'task') return nameOf('record', verb)
  return noun === 'decision' || noun === 'message' ? nameOf(noun, verb) : nameOf('event', kind)
}

/** The terminal's labels are lower case; buttons and titles start with a capital. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

/** Sets a dot between the parts that are not empty. */
export function joined(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ')
}
