import { createStore, type Store } from './store'

/** A store kept in localStorage, and so the same in every browser tab. */
export function storedValue<T extends string>(name: string, fallback: () => T): Store<T> {
  const read = (): T => (localStorage.getItem(name) as T | null) ?? fallback()
  const store = createStore(read())
  addEventListener('storage', () => store.set(read()))
  return {
    ...store,
    set(value) {
      localStorage.setItem(name, value)
      store.set(value)
    },
  }
}

export const language = storedValue<'en' | 'zh-CN'>('wb.language', () => (navigator.language.startsWith('zh') ? 'zh-CN' : 'en'))

const theme = storedValue<'light' | 'dark' | 'system'>('wb.theme', () => 'system')
const systemDark = matchMedia('(prefers-color-scheme: dark)')

function dark(): boolean {
  return theme.get() === 'system' ? systemDark.matches : theme.get() === 'dark'
}

/** Switching back to what the system has follows the system again. */
export function switchTheme(): void {
  theme.set(dark() !== systemDark.matches ? 'system' : dark() ? 'light' : 'dark')
}

export function switchLanguage(): void {
  language.set(language.get() === 'en' ? 'zh-CN' : 'en')
}

export function applyPreferences(): void {
  const apply = (): void => {
    document.documentElement.classList.toggle('dark', dark())
    document.documentElement.lang = language.get()
  }
  theme.subscribe(apply)
  language.subscribe(apply)
  systemDark.addEventListener('change', apply)
  apply()
}
